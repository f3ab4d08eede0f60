git:
  optionsFirst: true
  flags: [-P --no-pager, -p --paginate]
  values: [-c, --git-dir, --namespace, --config-env]
  options: { -C: cwd, --work-tree: cwd }
  when: [{ has: [version], readOnly: true }]
  subcommands:
    add:
      flags: [-A --all, -f --force, -u --update, -p --patch, -n --dry-run, -N --intent-to-add]
    am:
      flags: [-n --no-verify, -s --signoff, -3 --3way]
    apply: { when: [{ has: [check, stat], readOnly: true }] }
    blame: { readOnly: true, prints: contents, values: [-L], args: [read...] }
    branch:
      abbreviates: true
      readOnly: true
      flags:
        - -d --delete
        - -f --force
        - -m --move
        - -c --copy
        - -a --all
        - -r --remotes
        - -l --list
        - -v --verbose
        - -q --quiet
      values:
        - -u --set-upstream-to
        - --format
        - --sort
        - --contains
        - --no-contains
        - --merged
        - --no-merged
        - --points-at
      implies: { -D: [delete, force], -M: [move, force], -C: [copy, force] }
      when:
        - { hasArgs: true, readOnly: false }
        - { has: [list], readOnly: true }
        - { has: [delete, move, copy, set-upstream-to, unset-upstream, edit-description], readOnly: false }

    cat-file:
      { readOnly: true, prints: contents, args: [revision-file...], when: [{ has: [e, t, s], args: [] }] }
    checkout:
      abbreviates: true
      flags: [-f --force, -q --quiet, -p --patch, -m --merge, -t --track, -d --detach, -2 --ours, -3 --theirs]
      values: [-b, -B, --orphan, --conflict]
      options: { --pathspec-from-file: read }
      withPaths: pathspec
      args: [revision-or-write, write...]
      afterDashes: write
      when:
        - { has: [ours, theirs], args: [write...] }
        - { has: [b, B, orphan, detach, track], args: [] }
    checkout-index: { flags: [-f --force, -a --all], values: [--prefix] }
    cherry-pick:
      { flags: [-n --no-commit, -e --edit, -s --signoff], values: [-m --mainline, -X --strategy-option] }
    clean:
      abbreviates: true
      flags: [-f --force, -n --dry-run, -i --interactive, -q --quiet]
      values: [-e --exclude]
      when:
        - { has: [force], args: [prune...], defaultArg: . }
        - { has: [dry-run], args: [], readOnly: true }
    clone:
      values: [-b --branch, --depth, -o --origin, -c --config, --filter, --reference, -j --jobs]
      args: [remote, write]
    commit:
      input: stdin
      abbreviates: true
      flags:
        - -a --all
        - -n --no-verify
        - -s --signoff
        - -q --quiet
        - -v --verbose
        - -e --edit
        - -p --patch
        - -o --only
        - -i --include
        - --amend
        - --verify
        - --no-edit
        - --no-verbose
        - --dry-run
        - --allow-empty
      values:
        - -m --message
        - -C --reuse-message
        - -c --reedit-message
        - -t --template
        - --author
        - --date
        - --fixup
        - --squash
        - --cleanup
        - --trailer
      attached: [-u --untracked-files, -S --gpg-sign]
      options: { -F --file: read, --pathspec-from-file: read }
    config:
      flags: [-l --list]
      values: [-f --file, --type, --default]
      when: [{ has: [get, get-all, get-regexp, list], readOnly: true }]
      subcommands: { "get, list": { readOnly: true }, "set, unset": {} }
      args: [text...]
    diff:
      readOnly: true
      prints: contents
      values: [-S, -G, --diff-filter]
      attached: [-U --unified]
      options: { --output: write }
      args: [filter...]
      when:
        - { has: [stat, shortstat, numstat, name-only, name-status, quiet], args: [] }
        - { has: [no-index], args: [read...] }
        - { has: [name-only], prints: names }
    "fetch, ls-remote":
      flags: [-f --force, -p --prune, -t --tags, -n --no-tags, -q --quiet]
      values: [--depth, -j --jobs]
      args: [remote]
    grep:
      readOnly: true
      flags: [-l --files-with-matches --name-only, -n --line-number, -i --ignore-case]
      values: [-e, -f, -A, -B, -C, -m --max-count]
      prints: contents
      attached: [-O --open-files-in-pager]
      afterDashes: filter
      when:
        - { has: [files-with-matches], prints: names }
        - { has: [open-files-in-pager], readOnly: false }
    "log, shortlog, whatchanged":
      readOnly: true
      flags: [-p --patch]
      values: [-n --max-count, -S, -G, -L, --grep, --author, --since --after, --until --before]
      options: { --output: write }
      when: [{ has: [patch], args: [filter...], prints: contents }]
    "ls-files, ls-tree": { readOnly: true, prints: names }
    merge:
      input: stdin
      abbreviates: true
      flags:
        - -n --no-stat
        - --no-verify
        - --no-verify-signatures
        - --verify
        - --ff
        - --no-ff
        - --ff-only
        - --squash
        - --abort
      values: [-m --message, -s --strategy, -X --strategy-option, -F --file]
    mv:
      flags: [-f --force, -n --dry-run]
      args: [touch..., into]
      replaces: false
      when: [{ has: [force], replaces: true }]
    prune: { flags: [-n --dry-run, -v --verbose], values: [--expire] }
    gc: { attached: [--prune] }
    archive: { values: [--format, --prefix], options: { -o --output: write } }
    format-patch: { options: { -o --output-directory: touch } }
    bundle: { subcommands: { create: { args: [write] } } }
    pull:
      flags: [-n --no-stat, -f --force, -q --quiet]
      attached: [-r --rebase]
      values: [-s --strategy, -X --strategy-option, --depth]
      args: [remote]
    push:
      abbreviates: true
      sends: true
      flags:
        - -f --force
        - -n --dry-run
        - -u --set-upstream
        - -d --delete
        - -q --quiet
        - -v --verbose
        - --all --branches
        - --mirror
        - --tags
        - --follow-tags
        - --prune
        - --atomic
        - --verify
        - --no-verify
        - --no-verbose
        - --force-if-includes
      values: [-o --push-option, --repo, --receive-pack --exec]
      attached: [--force-with-lease]
      args: [remote]
    rebase:
      abbreviates: true
      flags: [--no-verify, --verify, -i --interactive, -n --no-stat, -f --force-rebase]
      values: [--onto, -s --strategy, -X --strategy-option]
      options: { -x --exec: shell }
    reflog:
      { readOnly: true, args: [text...], subcommands: { show: { readOnly: true }, "expire, delete": {} } }
    remote:
      flags: [-v --verbose]
      when: [{ hasArgs: false, readOnly: true }]
      subcommands: { "get-url, show": { readOnly: true }, "add, remove, rename, set-url": {} }
    reset:
      abbreviates: true
      flags: [--hard, --soft, --mixed, --merge, --keep, --help, -q --quiet, -p --patch]
    restore:
      abbreviates: true
      flags: [-S --staged, -W --worktree, -p --patch, -q --quiet]
      values: [-s --source, --conflict]
      options: { --pathspec-from-file: read }
      withPaths: pathspec
      args: [write...]
      when:
        - { has: [staged], args: [] }
        - { has: [worktree], args: [write...] }
    revert: { flags: [-n --no-commit], values: [-m --mainline] }
    "rev-parse, describe, merge-base, name-rev": { readOnly: true, prints: number }
    rm:
      abbreviates: true
      flags: [-f --force, -n --dry-run, -q --quiet, --cached]
      args: [delete...]
      when:
        - { has: [r], recursive: true }
        - { has: [cached, dry-run], args: [] }
    show:
      readOnly: true
      prints: contents
      values: [-S, -G]
      options: { --output: write }
      args: [revision-file...]
      afterDashes: filter
      when: [{ has: [stat, name-only, name-status], afterDashes: text }]
    stash:
      flags: [-u --include-untracked, -a --all, -k --keep-index, -q --quiet, -p --patch]
      values: [-m --message]
      subcommands: { "list, show": { readOnly: true }, "push, save, pop, apply, drop, clear, branch": {} }
    status: { readOnly: true, flags: [-s --short, -b --branch], attached: [-u --untracked-files] }
    submodule:
      subcommands:
        "deinit, update": { flags: [-f --force] }
        foreach: { args: [command], joins: true }
        status: { readOnly: true }
    bisect: { subcommands: { run: { args: [command] } } }
    switch:
      abbreviates: true
      flags: [-f --discard-changes --force, -d --detach, -m --merge, -q --quiet, -t --track]
      values: [-c --create, -C --force-create, --orphan]
    tag:
      input: stdin
      flags: [-a --annotate, -d --delete, -f --force, -l --list, -s --sign]
      values: [-m --message, -F --file, --sort, --contains, --points-at, --format]
      when:
        - { hasArgs: false, readOnly: true }
        - { has: [list], readOnly: true }
    worktree:
      flags: [-f --force]
      values: [-b, -B]
      subcommands: { list: { readOnly: true }, "add, remove, prune, move": {} }
    "check-ignore, cherry, count-objects, diff-tree, for-each-ref, help, range-diff, rev-list, show-ref, version":
      readOnly: true

glab: { subcommands: { api: { values: [-X --method] } } }
hub: { means: git }
# The names of git's own programs, which run too.
git-branch: { means: git branch }
git-checkout: { means: git checkout }
git-clean: { means: git clean }
git-commit: { means: git commit }
git-push: { means: git push }
git-reset: { means: git reset }
git-restore: { means: git restore }
git-stash: { means: git stash }

gh:
  values:
    - -R --repo
    - -b --body
    - -t --title
    - -q --jq
    - -l --label
    - -L --limit
    - -B --base
    - -H --head
    - -S --search
    - --json
    - --template
  options: { -F --body-file: read }
  subcommands:
    api:
      readOnly: true
      values: [-X --method, -H --header, -f --raw-field, --hostname]
      options: { -F --field: data, --input: read }
      when:
        - { has: [field, raw-field, input, method], readOnly: false }
        - { has: [method=GET], readOnly: true }
    auth:
      { subcommands: { status: { readOnly: true, flags: [-t --show-token] }, "token, login, logout": {} } }
    gist:
      subcommands:
        create: { values: [-d --desc, -f --filename], args: [read...] }
        "view, list": { readOnly: true }
    "issue, label, release, repo, run, workflow, secret, variable, cache":
      subcommands:
        "view, list, status, watch": { readOnly: true }
        "create, edit, comment": { input: stdin }
        "close, delete, upload, download, clone, rerun, cancel, run, set": {}
    pr:
      subcommands:
        "view, list, status, diff, checks": { readOnly: true }
        create: { input: stdin, flags: [-d --draft, -f --fill] }
        merge: { input: stdin, flags: [-d --delete-branch, -s --squash, -m --merge, -r --rebase] }
        review: { input: stdin, flags: [-a --approve, -c --comment, -r --request-changes] }
        "edit, comment": { input: stdin }
        "close, checkout, ready, reopen": {}
    search: { subcommands: { "code, commits, issues, prs, repos": { readOnly: true } } }
    status: { readOnly: true }
