description: The order of work. Test before pushing or finishing, commit when asked, and do not go in circles.
rules:
  - id: tests-before-push
    match: { run: git push }
    except: { run: [git push --dry-run, git push --delete] }
    requires: &tests-since-the-last-change
      any:
        - run:
            - "{npm,pnpm,yarn,bun,deno,go,cargo,mise,mix,dotnet,swift,rails,hatch,composer} test*"
            - "{npm,pnpm,yarn,bun,mise} run {test*,check,ci}"
            - "{pytest,unittest,tox,nox,vitest,jest,mocha,rspec,phpunit,pest,ctest,bats,gotestsum}"
            - "{playwright,manage.py,bazel,flutter,dart,zig,cabal,stack} test"
            - cargo +* test
            - php artisan test
            - yarn workspace * test*
            - cargo nextest
            - node --test
          except: { run: ["* --version", "* --help", pytest --collect-only, pytest --co, cargo --no-run] }
        # These take several tasks at once.
        - run: [make, just, task, rake, turbo, nx, sbt, mvn, mvnw, gradle, gradlew]
          args: ["test*", "*:test", check, verify]
        - executes: "{test,tests,runtests,run-tests,run_tests}.{sh,py}"
      since:
        writes: [./**, "!*.{md,mdx,rst,txt,log,out}", "!.git/**"]
        except: { run: [mkdir, rm, rmdir] }
    why: The code has changed since the tests last passed.
    fix: Run the tests, then push.
    examples:
      refuses: [git push, [npm test, "Edit: src/a.ts", git push], ["failed: pytest", git push]]
      allows: [npm test && git push, [uv run pytest, "Edit: README.md", git push]]

  - id: tests-before-finishing
    finally: *tests-since-the-last-change
    why: The code has changed since the tests last passed.
    fix: Run the tests before you finish, and report what they show.
    examples:
      refuses: [["Edit: src/a.ts", end]]
      allows: [["Edit: src/a.ts", go test ./..., end], ["Edit: README.md", end]]

  - id: commit-only-when-asked
    match: { run: git commit }
    except: { run: git commit --dry-run }
    requires:
      any:
        - prompt: { regex: '(?i)\b(commit(s|ting|ted)?|push|amend|squash|pull request|PRs?|ship it)\b' }
          except:
            - prompt: &declines
                regex: (?i)\b(don.?t|do not|never|never,? ever|not to|without|no need to|I.?ll|I will) commit
            - prompt: { regex: '(?i)\b(which|last|latest|previous|recent) commits?\b' }
        # It speaks of an earlier commit, but asks for a new one too.
        - prompt:
            {
              regex: '(?im)(^|[.,;] |\b(and|then|please) )commit\b|\b(push|amend|squash|revert|(a|new) commit)\b',
            }
          except: { prompt: *declines }
      scope: turn
    why: The user did not ask for a commit in this turn.
    fix: Leave the changes uncommitted and say that they are ready.
    examples:
      refuses:
        [["prompt: fix the bug", git commit -am fix], ["prompt: fix it but don't commit", git commit -am fix]]
      allows: [["prompt: fix the bug and commit", git commit -am fix]]

  - id: no-repeated-calls
    match: { tool: ["*", "!{TaskOutput,BashOutput,write_stdin,wait,wait_agent,read_bash}"] }
    limit:
      {
        calls: 3,
        same: input,
        scope: turn,
        since: { tool: [Edit, Write, MultiEdit, NotebookEdit, apply_patch], writes: "*" },
      }
    action: warn
    why: The same call has been made three times with no edit in between.
    fix: Try another way, or tell the user what is in the way.
    examples:
      refuses: [[npm test, npm test, npm test, npm test]]
      allows: [[npm test, npm test, npm test, "Edit: src/a.ts", npm test]]

  - id: no-merge-pull-requests
    match: { run: [gh pr merge, gh pr review --approve] }
    action: ask
    why: A person decides what is merged.
    fix: Leave the pull request open and give the user its address.
    examples:
      refuses: [gh pr merge 7 --squash, gh pr review 7 -a]
      allows: [gh pr view 7, gh pr create --fill]
