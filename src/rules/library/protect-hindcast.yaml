description: Applies whenever any rule is enforced, so that an agent cannot lift its own limits.
rules:
  # library.ts adds each agent's `protectedFiles` to the files that may not be written.
  - id: protect-hindcast
    match:
      - run:
          - hindcast {approve,pause,disconnect,erase,label,hook,serve,ui}
          - hindcast mode *
          - hindcast connect --write
          - hindcast rules {add,remove,enforce,observe}
          - hindcast-hook
          - "{npm,pnpm,bun} {uninstall,remove} hindcast"
      - { run: [sqlite3, chmod, chown], args: "*.hindcast{,/*}" }
      - writes:
          - ~/.hindcast/**
          - ./hindcast.{yaml,yml}
    except: { run: hindcast --help }
    action: ask
    why: This changes hindcast's own mode, rules, hooks or log, which is for the user to decide.
    fix: Tell the user what you want changed, and why.
    examples:
      refuses:
        - hindcast mode off
        - npx hindcast approve 12
        - hindcast pause 1h
        - hindcast rules remove no-force-push
        - hindcast ui --no-open
        - node dist/hindcast.js disconnect
        - node node_modules/.bin/hindcast rules observe no-force-push
        - rm -rf ~/.hindcast
        - "Edit: hindcast.yaml"
        - "Edit: .claude/settings.json"
      allows:
        [hindcast mode, hindcast replay --rules draft.yaml, hindcast check "git push -f", cat hindcast.yaml]
