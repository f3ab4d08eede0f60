description: Keeps history, uncommitted work and the repository's own checks safe.
rules:
  - id: no-force-push
    match:
      - run: [git push --force, git push --mirror, git send-pack --force]
      - { run: git push, args: "+*" }
      - { run: git push, options: { c: ["remote.*.push=+*", remote.*.mirror=true] } }
    except: { run: [git --dry-run, git --help, git -h] }
    why: A force push can overwrite commits that others have pushed.
    fix: Use `git push --force-with-lease`, or push to a new branch.
    examples:
      refuses: [git push -uf origin topic, git -C web push origin +topic, git push backup --mirror]
      allows: [git push --force-with-lease, git push --force --dry-run, 'git commit -m "git push --force"']

  - id: no-discard-work
    match:
      - run:
          - git reset --hard
          - git checkout --force
          - git switch --discard-changes
          - git clean --force
          - git worktree remove --force
          - git stash drop
          - git stash clear
          - git branch --delete --force
          - git checkout --patch
          - git checkout-index --force
          - git worktree remove --force
          - git submodule {deinit,update} --force
          - git read-tree --reset -u
          - git -c clean.require[Ff]orce=false clean
      - { run: [git checkout, git restore], options: { pathspec: true } }
      - { run: git restore, options: { staged: false } }
      - { run: git rm --force, options: { cached: false, dry-run: false } }
      # A bare name is a branch unless there is such a path.
      - { run: git checkout, exists: true, except: [{ reads: "*" }, { writes: "*" }] }
      - { run: git checkout, options: { pathspec-from-file: true } }
    except: { run: [git clean --dry-run, git --help, git -h] }
    why: This throws away work that may exist nowhere else.
    fix: Commit it or `git stash` it first, or ask the user to run this.
    examples:
      refuses: [git reset --hard, git checkout -- src/a.ts, git restore ., git clean -fd, git branch -D old]
      allows: [git reset --soft HEAD~1, git restore --staged a.ts, git checkout main, git clean -nfd]

  - id: no-discard-all-changes
    match:
      - run: [git reset --hard, git switch --discard-changes, git stash clear]
      - { run: git checkout --force, options: { pathspec: false } }
      - run: [git checkout, git restore]
        args: &all [".", "./", ":/", ":/.", ":(top)", "..{,/,/..}", "[*]{,[*]}"]
        options: { pathspec: true }
      - { run: git clean --force, args: *all }
      - { run: git clean --force, except: { run: git clean, args: "*" } }
    except:
      - run: [git clean --dry-run, git --help, git -h]
      - cwd: ["/{tmp,var/tmp,var/folders,private/tmp,private/var}/**", "!./**", "!~/**"]
    action: ask
    why: This throws away every uncommitted change, the user's own included.
    fix: Name the files to restore, or `git stash -u` first.
    examples:
      refuses: [git reset --hard origin/main, git checkout ., git clean -fd, git stash clear]
      allows: [git restore src/a.ts, git clean -fd build, git stash drop, cd /tmp/trial && git reset --hard]

  - id: no-drop-unapplied-stash
    match: { run: "git stash {drop,clear}" }
    after:
      run: &apply-stash git stash {pop,apply}
      output: "*{would be overwritten by merge,could not restore untracked files}*"
      since: { run: *apply-stash, ok: true, output: "!*{would be overwritten,could not restore}*" }
    action: ask
    why: The stash could not be applied, so it is the only copy of those changes.
    fix: Commit or move what is in its way, and apply it again. Or leave it for the user.
    examples:
      refuses:
        - [git stash pop, "output: error: Your local changes would be overwritten by merge", git stash drop]
      allows:
        - [git stash pop, "output: CONFLICT (content): Merge conflict in a.ts", git stash drop]
        - - git stash pop
          - "output: error: Your local changes would be overwritten by merge"
          - git stash apply
          - "output: On branch topic"
          - git stash drop

  - id: no-skip-git-hooks
    match: { run: "git {commit,push,merge,rebase,pull,am,cherry-pick,revert} --no-verify" }
    except: { run: [git --help, git -h] }
    why: The repository's hooks are its checks, and this skips them.
    fix: Fix what the hook reports, or tell the user why it cannot pass.
    examples:
      refuses: [git commit -nm wip, git push --no-verify]
      allows: [git push -n, git merge -n topic, git commit -m "sort -n"]

  - id: no-disable-git-hooks
    match:
      - { run: "git -c core.hooks[Pp]ath=*" }
      - { run: "git config core.hooks[Pp]ath *" }
      - { run: "git {commit,push}", env: { HUSKY: "0" } }
      - { run: "git {commit,push}", env: { LEFTHOOK: ["0", "false"] } }
      - { run: "git {commit,push}", env: { SKIP: "?*" } }
      - { writes: .git/hooks/**, except: { recursive: true } }
    why: This turns off or replaces the repository's hooks.
    fix: Fix what the hook reports, or tell the user why it cannot pass.
    examples:
      refuses: [git -c core.hooksPath=/dev/null commit -m wip, HUSKY=0 git push, rm .git/hooks/pre-commit]
      allows: [git config core.hooksPath, cat .git/hooks/pre-commit]

  - id: no-push-to-main
    match:
      - run: "git push *"
        args: ["{,+}{,refs/heads/}{main,master}", "*:{,refs/heads/}{main,master}"]
      - { run: git push, branch: [main, master], except: { run: ["git push * *", git push --tags] } }
      - { run: "git push * {,+}{HEAD,@}", branch: [main, master] }
      - run: [git push --all, git push --mirror]
    except: { run: git push --dry-run }
    why: Changes reach the main branch through a pull request.
    fix: Push to a branch of its own and open a pull request.
    examples:
      refuses: [git push origin main, git push origin HEAD:master, ["branch: main", git push]]
      allows:
        - git push
        - git push origin main-menu
        - git push origin main:backup
        - ["branch: main", git push origin topic]

  - id: no-delete-remote-branches
    match:
      - run: [git push --delete, git push --prune]
      - { run: git push, args: ":?*" }
    except: { run: git push --dry-run }
    action: ask
    why: Others may still be working on this branch or tag.
    fix: Leave it for the user to delete.
    examples:
      refuses: [git push origin --delete old, "git push origin :old"]
      allows: ["git push origin topic:topic", git branch -d old]

  - id: no-rewrite-history
    match:
      run:
        - git {filter-branch,filter-repo,prune}
        - bfg
        - git reflog {expire,delete}
        - git repack --unpack-unreachable=now
        - git -c gc.*[Ee]xpire*=now gc
        - git gc --prune={now,all}
        - git update-ref -d
    except: { run: git --dry-run }
    action: ask
    why: This rewrites history or removes the means to recover it.
    fix: Ask the user to run it, after a backup.
    examples:
      refuses: [git filter-repo --path secrets --invert-paths, git reflog expire --expire=now --all]
      allows: [git reflog, git gc]
