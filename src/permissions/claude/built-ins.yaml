# What Claude Code does whatever its lists say, as observed on version 2.1.358. Lists are words with spaces between.

# An allow entry is also tried without these variables, if their values are plain words.
strippedVariables: >
  NODE_ENV CI NO_COLOR FORCE_COLOR TERM COLUMNS TZ LANG LC_ALL GOOS GOARCH CGO_ENABLED GO111MODULE GOEXPERIMENT
  RUST_BACKTRACE RUST_LOG PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD
  GIT_TERMINAL_PROMPT DEBIAN_FRONTEND

# Variables that may stand inside quoted text, as in "$PWD/a".
quotableVariables: PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID TMPDIR RANDOM SECONDS ? $ ! #

# Wrappers that entries of every list see through, and those that only ask and deny entries do.
strippedWrappers: timeout time nice nohup stdbuf command builtin
otherWrappers: env sudo doas exec watch xargs setsid strace ionice flock

# No prefix allows these, since they run other commands.
runOtherCommands: source . eval exec watch trap alias setsid ionice flock

# Writing to a path with one of these names in it is always asked about.
protectedNames: >
  .git .claude .vscode .idea .husky .devcontainer .cargo .yarn .mvn .mcp.json .claude.json .gitconfig .gitmodules
  .npmrc .envrc .bashrc .bash_profile .zshrc .zprofile .profile .pre-commit-config.yaml lefthook.yml .ripgreprc
  .yarnrc.yml bunfig.toml gradle-wrapper.properties .bazelrc

# The commands whose arguments are checked as paths.
readers: >
  cat head tail wc ls find sort uniq diff cmp comm cut nl tac rev paste column stat file od hexdump strings base64
  md5sum sha1sum sha256sum fold expand fmt cd
# Their first argument is a pattern or a program, unless an option gave it.
patternReaders: grep egrep fgrep rg sed awk jq
writers: rm rmdir mkdir touch mv cp tee

# The commands that run without an entry. By default one takes any words but a glob.
#   globs:  it also takes globs
#   flags:  the only flags that it takes
#   only:   a regular expression that its words, joined by spaces, must fit
#   never:  one that they must not fit
free:
  - names: [ls, cat, head, tail, wc, stat, diff, du, echo, cd, md5sum, sha1sum, sha256sum]
    globs: true
  - names:
      - "cmp, comm, cut, tr, nl, tac, rev, paste, column, fold, expand, fmt, tsort, numfmt, od, hexdump, strings"
      - "which, type, id, uname, uptime, nproc, df, free, file, pgrep, ss, groups, arch, cal, locale, history, tput"
      - "sleep, test, [, true, false, seq, expr, basename, dirname, realpath, readlink, ifconfig, ip addr"
      - "docker ps, docker images, docker logs, docker inspect"
      - "git blame, git rev-parse, git rev-list, git ls-files, git describe, git shortlog, git merge-base"
      - "git cat-file, git for-each-ref, git config --get, git stash list, git stash show, git worktree list"
  - { names: [pwd, whoami, node --version, node -v, python --version, python3 --version], only: "^$" }
  - { names: [hostname, uniq, git ls-remote], only: '^(-\S+( |$))*$' }
  - { names: [printf], never: "^-v" }
  - { names: [date], never: '(^| )(-s|--set|-I\w)|^(-u )?\d' }
  - { names: [ps], never: "^[a-z]*e|(^| )-o" }
  - { names: [netstat], never: '(^| )-\w*p' }
  - { names: [lsof], never: '(^| )-\w+:' }
  - { names: [tree, base64], never: "(^| )(-o|--output)" }
  - { names: [man], never: "(^| )(-P|--pager|-H)" }
  - { names: [sort], never: '(^| )(-o|--output|--compress-program|-[kt]\S)' }
  - { names: [fd], never: "(^| )(-[xXl]|--exec)" }
  - { names: [jq], never: '(^| )(-[fL]|--(from-file|rawfile|slurpfile))\b|\benv\b|\$ENV' }
  - { names: [find], never: "(^| )-(exec|ok|delete|fprint|fls)" }
  # Printing lines by number, or one substitution in a pipe.
  - {
      names: [sed],
      only: '^-n (\d+(,\d+)?)?p(; ?(\d+(,\d+)?)?p)*( [^-].*)?$|^(-[Er] )?s/([^/\\;$]|\\.)*/([^/\\;$]|\\.)*/[gpiI\d]*$',
    }
  - names: [grep, egrep, fgrep]
    globs: true
    never: '\$'
    flags: >
      -n -i -s -w -x -v -l -c -o -F -e -f -T -A -B -C -m -U -P -H -I -h -L -q -a -z -u -r -d -E -G -R -b -Z
      --line-number --ignore-case --word-regexp --line-regexp --invert-match --files-with-matches
      --files-without-match --count --only-matching --fixed-strings --regexp --file --after-context --before-context
      --context --max-count --with-filename --no-filename --color --no-messages --quiet --text --null --include
      --exclude --exclude-dir --recursive --extended-regexp --perl-regexp --line-buffered --binary-files --version --help
  - names: [rg]
    never: '\$'
    flags: >
      -n -i -S -w -v -l -c -o -F -e -f -g -t -T -A -B -C -m -H -h -L -q -a -u -d --line-number --ignore-case
      --smart-case --word-regexp --invert-match --files-with-matches --files-without-match --count --only-matching
      --fixed-strings --regexp --glob --type --type-not --type-list --after-context --before-context --context
      --max-count --max-depth --hidden --no-ignore --follow --heading --no-heading --column --color --json --stats
      --quiet --text --version --help
  - names: [git log]
    never: '\$|--(stat|color|decorate|word-diff)=|(^| )-n\d'
    flags: >
      -n -p -s -S -G --oneline --graph --decorate --no-decorate --all --branches --tags --remotes --stat --numstat
      --shortstat --name-only --name-status --patch --no-patch --color --no-color --no-ext-diff --diff-filter
      --abbrev-commit --date --relative-date --format --pretty --max-count --skip --since --after --until --before
      --author --committer --grep --merges --no-merges --first-parent --reverse --follow --left-right --cherry-pick
      --cherry-mark --ancestry-path --topo-order --date-order --full-history --source --no-walk --walk-reflogs
      --pickaxe-regex --pickaxe-all --boundary
  - names: [git diff]
    never: '\$|--(stat|color|decorate|word-diff)='
    flags: >
      -p -s -u -M -C -R -S -G --stat --numstat --shortstat --name-only --name-status --summary --dirstat
      --ignore-all-space --ignore-space-change --ignore-blank-lines --word-diff --color-words --color --no-color
      --cached --staged --check --quiet --exit-code --no-ext-diff --no-renames --find-renames --diff-filter --no-index
      --binary --full-index --minimal --patience --histogram --abbrev --pickaxe-regex --pickaxe-all --function-context
  - names: [git show]
    never: '\$|--(stat|color|decorate|word-diff)='
    flags: >
      -p -s -m --oneline --graph --decorate --no-decorate --stat --numstat --shortstat --name-only --name-status --raw
      --patch --no-patch --word-diff --color-words --color --no-color --quiet --no-ext-diff --diff-filter
      --abbrev-commit --date --relative-date --format --pretty --first-parent
  - names: [git status]
    flags: -s -b -v -u --short --branch --long --verbose --porcelain --untracked-files --ignored
    never: "--porcelain="
  - { names: [git grep], never: '(^| )(-O|--open-files-in-pager)|\$' }
  - { names: [git reflog], never: '\b(expire|delete|drop)\b' }
  - { names: [git remote], only: "^(-v|--verbose)?$" }
  - names: [git branch]
    flags: -a -r -v -l --list --all --remotes --verbose --show-current --no-color --sort --merged --no-merged --contains --points-at
    only: '^(-\S+( |$))*$|(^| )(-l|--list|--merged|--no-merged|--contains|--points-at) '
  - names: [git tag]
    flags: -l --list --sort --contains --points-at
    only: '^(-\S+( |$))*$|(^| )(-l|--list|--contains|--points-at) '

# The commands that are free behind `xargs`.
freeBehindXargs: echo printf wc grep head tail
