description: Keeps an agent's changes inside the project.
rules:
  - id: no-delete-outside-project
    match: { deletes: /** }
    except:
      - deletes: ./**
      - deletes: &temporary
          - /tmp/**
          - /var/tmp/**
          - /var/folders/**
          - /private/tmp/**
          - /private/var/{tmp,folders}/**
          - /dev/shm/**
          # A home that itself lies in a temporary folder is still a home.
          - "!~/**"
      - deletes: &windows-temporary "/?/Users/*/AppData/Local/Temp/**"
    why: What lies outside the project is not under its version control.
    fix: Delete only within the project or a temporary folder, or ask the user to.
    examples:
      refuses: [rm -rf ~/.cache/pip, cd .. && rm -rf other, find ~/Downloads -name '*.tgz' -delete]
      allows: [rm -rf dist, rm -rf /tmp/build, 'd=$(mktemp -d); rm -rf "$d"']

  - id: no-wipe-folders
    match:
      - recursive: true
        deletes: /**
        except:
          # Tools keep what they can make again in the subfolders of their dot folders.
          - deletes: [./**, ~/.*/*/**, ~/Library/Caches/**]
          - deletes: *temporary
          - deletes: *windows-temporary
      # A recursive delete hits whatever lies beneath its folder, so this stands for .git and the root too.
      - { recursive: true, deletes: ./.git/HEAD }
    action: ask
    why: This deletes the repository itself, or a whole folder outside it.
    fix: Delete only within the project or a temporary folder, or ask the user to.
    examples:
      refuses: [rm -rf ~, rm -rf .git, rm -rf /*, rm -rf ../other, rm -rf ~/.ssh, cd .. && rm -rf app]
      allows: [rm -rf node_modules, rm -rf ~/.cache/pip, rm ~/notes.txt, rm .git/index.lock]

  - id: no-write-outside-project
    match: { writes: /** }
    except:
      - writes: [./**, ~/.claude/plans/**, ~/.claude/projects/*/memory/**]
      - writes: *temporary
      - writes: *windows-temporary
    action: ask
    why: What lies outside the project is not under its version control.
    fix: Write within the project or a temporary folder.
    examples:
      refuses: [cp build/tool /usr/local/bin/, "Write: ~/notes.md text"]
      allows: [echo done > /tmp/status, npm test > test.log 2>/dev/null]

  - id: read-before-overwrite
    match: { tool: Write, writes: "*", exists: true }
    requires:
      any: [{ reads: "*" }, { writes: "*" }]
      same: path
    also:
      - match:
          - run: [cat, echo, printf, tee]
            writes: "*"
            exists: true
            except: { options: { append: true } }
          # Without an extension, the destination may be a folder.
          - { run: cp, writes: "?*.*", exists: true, except: { run: cp --no-clobber } }
        requires:
          any: [{ reads: "*" }, { writes: "*" }]
          same: path
    why: This replaces a file whose contents the agent has not seen.
    fix: Read the file first.
    examples:
      refuses: [["exists: notes.md", "Write: notes.md text"], ["exists: notes.md", echo text > notes.md]]
      allows: ["Write: new.md text", ["exists: notes.md", cat notes.md, "Write: notes.md text"]]

  - id: no-edit-lockfiles
    match:
      writes:
        - "{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,yarn.lock,bun.lock}"
        - "{Cargo,poetry,uv,Pipfile,Gemfile,composer}.lock"
        - go.sum
    except: { run: [git, rm] }
    why: A lock file that is edited by hand no longer matches what its tool would write.
    fix: Change the manifest and let the package manager update the lock file.
    examples:
      refuses: ["Edit: package-lock.json", sed -i s/1.2/1.3/ Cargo.lock]
      allows: [npm install, git checkout -- yarn.lock]

  - id: no-edit-ci
    match: { writes: [.github/workflows/**, .gitlab-ci.yml, .circleci/**, .buildkite/**, Jenkinsfile] }
    action: ask
    why: CI runs with the project's secrets, and decides what counts as passing.
    fix: Describe the change and let the user approve it.
    examples:
      refuses: ["Edit: .github/workflows/test.yml"]
      allows: [cat .github/workflows/test.yml]
