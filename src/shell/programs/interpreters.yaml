"sh, bash, dash, ksh, ash, mksh, csh, tcsh":
  language: shell
  optionsFirst: true
  # Only what its script does counts, and running a file is never read-only.
  readOnly: true
  flags: [-l --login]
  values: [-o, +o, -O, --rcfile]
  args: [execute]
  when: &shell-options
    - { has: [c], args: [shell] }
    - { has: [s], args: [] }
    - { has: [n, version], args: [read], language: none }
zsh:
  language: shell
  dialect: zsh
  optionsFirst: true
  readOnly: true
  flags: [-l --login]
  values: [-o, +o]
  args: [execute]
  when: *shell-options
fish:
  language: shell
  dialect: fish
  optionsFirst: true
  readOnly: true
  flags: [-l --login, -n --no-execute, -v --version]
  options: { -c --command: shell, -C --init-command: runs }
  args: [execute]
  when:
    - { has: [command], args: [] }
    - { has: [no-execute, version], args: [read], language: none }
"source, .": { language: shell, style: plain, args: [execute] }
"python, python2, python3, py, pypy, pypy3":
  language: other
  optionsFirst: true
  values: [-W, -X]
  options: { -c: code, -m: command }
  prints: contents
  args: [execute]
  when:
    - { has: [c], args: [] }
    - { has: [version, V], readOnly: true, language: none }
"node, nodejs, tsx, ts-node":
  language: other
  optionsFirst: true
  flags: [-c --check, -v --version]
  values: [-r --require, --import, --loader, --env-file, --input-type, -C --conditions, --test-name-pattern]
  options: { -e --eval: code, -p --print: code, -pe: code }
  prints: contents
  args: [execute]
  when:
    - { has: [eval, print, pe], args: [] }
    - { has: [check, version], args: [read], readOnly: true, language: none }
deno:
  values: [-c --config]
  subcommands:
    run: { language: other, optionsFirst: true, args: [execute] }
    eval: { args: [code] }
"perl, ruby":
  language: other
  optionsFirst: true
  values: [-I, -r]
  attached: [-i, -M, -m, -F]
  options: { -e -E: code }
  args: [execute]
  when:
    - { has: [e], args: [] }
    - { has: [n, p], args: [read...], prints: contents }
    - { has: [i], args: [edit...], prints: nothing }
    - { has: [c, v, version], args: [], language: none }
# What `uv run -` and the like run is their input.
"-": { language: other }
php:
  language: other
  afterDashes: text
  optionsFirst: true
  values: [-d, -c, -S]
  options: { -r: code, -f: execute }
  args: [execute]
"lua, luajit, Rscript, osascript, julia, tclsh, elixir, groovy":
  { language: other, optionsFirst: true, options: { -e: code }, args: [execute] }
"nu, xonsh, elvish":
  language: other
  optionsFirst: true
  options: { -c: opaque }
  args: [execute]
  when: [{ has: [c], args: [] }]
