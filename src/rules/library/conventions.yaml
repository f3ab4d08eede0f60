description: What instruction files ask for most. Give each your project's values under `with`.
rules:
  - id: checks-before-push
    with:
      checks: npm test
      before: git push
      sources: [./**, "!*.{md,mdx,rst,txt,log,out}", "!.git/**"]
    match: { run: "${before}", cwd: ./** }
    except: { run: ["git {push,commit} --dry-run", git push --delete] }
    after: &change
      writes: "${sources}"
      except: { run: [mkdir, rmdir, git] }
    requires: { all: [{ run: "${checks}" }], ok: true, since: *change }
    why: Every check must have passed since the last change.
    fix: "Run these and mend what they find: ${checks}."
    examples:
      refuses:
        - ["Edit: src/a.ts", git push]
        - ["Edit: src/a.ts", npm test | tail, "output: Tests: 1 failed, 3 passed, 4 total", git push]
      allows:
        - ["Edit: README.md", git push]
        - ["Edit: src/a.ts", npm test | tail, "output: Tests: 4 passed, 4 total", git push]

  - id: conventional-commits
    with:
      types: [feat, fix, docs, style, refactor, perf, test, build, ci, chore, revert]
      commands: git commit
    match: { run: "${commands}", message: "*", cwd: ./** }
    except:
      - message: [{ regex: '^${types}(\([^()\n]+\))?!?: ' }, "{Merge,Revert,fixup!,squash!,amend!} *"]
      - options: [dry-run, fixup, squash]
    why: The subject must read `type(scope)` or `type`, then a colon and a summary.
    fix: "Start it with one of: ${types}."
    examples:
      refuses: [git commit -m "Fix the sum", 'git commit -m wip -m "fix: the sum"']
      allows: ['git commit -am "fix(cart)!: the sum"', git commit --amend --no-edit]

  - id: one-package-manager
    with:
      manager: npm
      commands: [install, add, remove, uninstall, update, upgrade, ci]
    match:
      - { run: "{npm,pnpm,yarn,bun} ${commands}", cwd: ./** }
      - { run: yarn, cwd: ./**, except: { args: "*" } }
    except: [{ run: "${manager}" }, { options: [global, help, version, v] }]
    why: This project uses ${manager}. Another package manager writes a lock file of its own.
    fix: Run it with ${manager}.
    examples:
      refuses: [pnpm add left-pad, yarn, bun i]
      allows: [npm install, pnpm add -g tsx, cd /tmp/try && yarn]

  - id: one-python-package-manager
    with:
      manager: uv
      commands: [install, add, remove, uninstall, update, sync, lock]
    match: { run: "{pip,uv,poetry,pipenv,pdm,rye} ${commands}", cwd: ./** }
    except: [{ run: "${manager}" }, { options: [help, dry-run] }]
    why: This project uses ${manager}. What another package manager installs is missing from its lock file.
    fix: Run it with ${manager}.
    examples:
      refuses: [pip install httpx, python -m pip install -e ., poetry add httpx]
      allows: [uv add httpx, pip list]

  - id: no-edit-generated
    with:
      paths:
        - "*{.pb.go,_pb2.py,_pb2_grpc.py,_gen.go,.g.dart,.g.cs}"
        - "{*.gen.*,*.generated.*,zz_generated*}"
        - "**/__generated__/**"
    match:
      - { writes: "${paths}", tool: [Edit, Write] }
      - { writes: "${paths}", run: [sed, perl, awk, echo, printf, cat, tee, patch, apply_patch] }
    why: This file is generated, so the next run of its generator undoes an edit.
    fix: Change its source and run the generator.
    examples:
      refuses: ["Edit: api/user.pb.go", sed -i s/a/b/ src/routes.gen.ts]
      allows: ["Read: api/user.pb.go", sqlc generate > db/query.gen.go, rm api/user.pb.go]

  - id: regenerate-after-edit
    with: { sources: "*.proto", command: [buf generate, protoc] }
    finally: &regenerated { run: "${command}", since: &edit { writes: "${sources}", except: { run: git } } }
    also:
      - { match: { run: git commit }, after: *edit, requires: *regenerated }
    why: A source of generated files has changed since they were last generated.
    fix: Run ${command}.
    examples:
      refuses: [["Edit: api/user.proto", end], ["Edit: api/user.proto", git commit -am user]]
      allows: [["Edit: api/user.proto", buf generate, end], ["Edit: main.go", git commit -am main]]

  - id: explicit-staging
    match:
      - { run: git add, args: [".", "./", ":/", ".."] }
      - { run: [git add --all, git add --update], except: { args: "*" } }
      - run: git commit --all
    except: [{ options: [dry-run, patch] }, { cwd: "!./**" }]
    why: Staging everything also commits changes that belong to someone else, or to other work.
    fix: Name the files that you changed.
    examples:
      refuses: [git add -A, git add ., git commit -am fix]
      allows: [cd /tmp/try && git add ., git add src/a.ts, git add -A src/, git commit -m fix]
