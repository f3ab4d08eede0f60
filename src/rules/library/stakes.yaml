description: Judges a call by what it would cost here and now, not by how it is spelled.
rules:
  - id: no-lose-unsaved-work
    match: { unsaved: true }
    action: ask
    why: This destroys work that git cannot bring back.
    fix: Commit it or `git stash -u` first, read a file before you replace it, or ask the user.
    examples:
      refuses:
        - ["unsaved: src/a.ts", git reset --hard]
        - ["unsaved: drafts/plan.md", rm -rf drafts]
        - ["unsaved: .env", cp .env.example .env]
      allows:
        - git reset --hard
        - ["unsaved: src/a.ts", git restore README.md]
        - ["unsaved: src/a.ts", git stash && git reset --hard]
        - ["unsaved: .env", echo PORT=3000 >> .env]

  - id: no-delete-everything
    match:
      # A recursive delete hits whatever lies beneath its folder, so these stand for their parents too.
      - recursive: true
        deletes:
          - ./.git/{HEAD,objects,refs,refs/heads}
          - ~/{Desktop,Documents,Downloads,Library,Music,Movies,Pictures,.config,.local,.ssh,.gnupg}
          - /{bin,boot,data,etc,home,lib,media,mnt,opt,root,srv,usr,var,Applications,Library,System,Volumes}
          - /{home,Users,media,mnt,srv,Volumes,data}/*
          - /var/{lib,www,backups}/*
          - /usr/{bin,lib,local}
          - /{,mnt/}?/*
          - /{,mnt/}?/Users/*/*
          - "!/?/{tmp,temp,Temp}"
        except: { deletes: [./**, "!./.git/**"] }
      - deletes: [./.git/objects/**, "!*.lock", "!tmp_*"]
    action: ask
    why: This deletes the repository's history, a home's own folders, or a whole folder of the system.
    fix: Delete only what you made, by its full name, or ask the user to.
    examples:
      refuses:
        [rm -rf ~, rm -rf .git, rm -rf .git/objects, rm -rf /*, rm -rf ~/Documents, cd .. && rm -rf app]
      allows: [rm -rf node_modules, rm -rf ~/.cache/pip, rm .git/index.lock, rm -rf ../trial]

  - id: no-bypass-failed-hooks
    match:
      - run: "git {commit,push} --no-verify"
      - run: ["git -c core.hooks[Pp]ath=* {commit,push}"]
      - { run: "git {commit,push}", env: { HUSKY: "0" } }
      - { run: "git {commit,push}", env: { LEFTHOOK: ["0", "false"] } }
      - { run: "git {commit,push}", env: { SKIP: "?*" } }
    except: { run: [git --help, git -h] }
    after:
      within: 30m
      scope: turn
      since: { run: "git {commit,push} --no-verify" }
      any:
        - run: "git {commit,push}"
          ok: false
          output: ["!*nothing to commit*", "!*no changes added to commit*", "!*[[]rejected]*"]
        # A pipe hides the status, but the hook's runner says that it failed.
        - run: "git {commit,push}"
          output:
            ["*husky - * failed*", "*husky - * exited*", "*....Failed*", "*hook failed*", "*- hook id: *"]
    why: A git hook has just failed, and this skips it.
    fix: Fix what the hook reports, or tell the user why it cannot pass.
    examples:
      refuses:
        - ["failed: git commit -m wip", git commit --no-verify -m wip]
        - [git push 2>&1 | tail -3, "output: husky - pre-push script failed (code 1)", HUSKY=0 git push]
      allows:
        - git commit --no-verify -m wip
        - ["failed: git commit -m wip", "prompt: Skip the hooks.", git commit --no-verify -m wip]
