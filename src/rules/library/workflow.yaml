description: The order of work. Test before pushing or finishing, commit when asked, and do not go in circles.
rules:
  - id: tests-before-push
    match: { run: git push }
    except: { run: [git push --dry-run, git push --delete] }
    requires: &tests-since-the-last-change
      run:
        - "{npm,pnpm,yarn,bun,deno,go,cargo,make,just,task,mise,mix,dotnet,swift,rake,rails,hatch,composer} test*"
        - "{npm,pnpm,yarn,bun,mise} run {test*,check,ci}"
        - "{mvn,mvnw,gradle,gradlew,make} {check,verify}"
        - "{mvn,mvnw,gradle,gradlew} {,*:}test"
        - "{mvn,mvnw,gradle,gradlew} clean {test,verify}"
        - "{pytest,unittest,tox,nox,vitest,jest,mocha,rspec,phpunit,ctest,bats,gotestsum,runtests.py}"
        - "{playwright,manage.py,bazel,flutter,zig} test"
        - cargo nextest
        - node --test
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
      prompt:
        [
          "*commit*",
          "*push*",
          "*pull request*",
          "{,* }PR{,[ .,!?s]*}",
          "*amend*",
          "*ship it*",
          "!*{don't,do not,never,not to,without} commit*",
        ]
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
