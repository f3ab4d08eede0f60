# Programs that make, move and remove files, the shell's builtins, and questions about the system.

"rm, grm":
  abbreviates: true
  prints: nothing
  flags: [-r -R --recursive, -f --force, -d --dir, -v --verbose]
  args: [delete...]
  when: [{ has: [recursive], recursive: true }]
"rmdir, unlink": { prints: nothing, flags: [-p --parents], args: [delete...] }
"rimraf, trash, trash-put, del-cli, srm": { recursive: true, args: [delete...] }
gio: { subcommands: { "trash, remove": { recursive: true, args: [delete...] } } }
shred:
  replaces: true
  values: [-n --iterations, -s --size]
  flags: [-u --remove]
  args: [write...]
  when: [{ has: [remove], args: [delete...] }]
cp:
  prints: nothing
  flags: [-r -R --recursive, -f --force, -a --archive, -n --no-clobber]
  options: { -t --target-directory: into }
  args: [read..., into]
  when: &keeps [{ has: [no-clobber, i, interactive, b, backup], replaces: false }]
mv:
  prints: nothing
  flags: [-f --force, -n --no-clobber]
  options: { -t --target-directory: into }
  args: [touch..., into]
  when: *keeps
ln:
  prints: nothing
  flags: [-s --symbolic, -f --force]
  options: { -t --target-directory: into }
  args: [text..., into]
  replaces: false
  when: [{ has: [force], replaces: true }]
install:
  flags: [-d --directory]
  values: [-m --mode, -o --owner, -g --group]
  options: { -t --target-directory: into }
  args: [read..., into]
  when: [{ has: [directory], args: [touch...] }]
touch: { prints: nothing, values: [-d --date, -r --reference, -t], args: [touch...] }
mkdir: { prints: nothing, flags: [-p --parents], values: [-m --mode], args: [touch...] }
truncate: { replaces: true, values: [-s --size, -r --reference], args: [write...] }
setfacl: { flags: [-R --recursive], values: [-m, -x], when: [{ has: [recursive], args: [touch...] }] }
"chmod, chown, chgrp":
  prints: nothing
  flags: [-R --recursive]
  when: [{ has: [recursive], args: [text, touch...] }]
dd:
  replaces: true
  style: key-value
  prints: contents
  options: { if: read, of: write }
  when: [{ has: [of], prints: nothing }]
split: { values: [-b, -l, -n, -a], args: [read, touch] }
csplit: { options: { -f --prefix: touch }, args: [read] }
ddrescue: { args: [read, write, write] }
mktemp: { flags: [-d --directory], values: [-p, --suffix], attached: [--tmpdir] }
"tar, gtar, bsdtar":
  style: tar
  flags:
    [-c --create, -x --extract, -t --list, -r --append, -u --update, -z --gzip, -v --verbose, -O --to-stdout]
  values: [--exclude, -X --exclude-from, -T --files-from, --strip-components, --transform]
  options: { -f --file: read, -C --directory: folder }
  when:
    - { has: [create, append, update], args: [read...], roles: { file: write } }
    - { has: [remove-files], args: [read...], moves: true, recursive: true }
    - { has: [extract], roles: { directory: touch } }
    - { has: [list], readOnly: true }
zip:
  flags: [-r --recurse-paths, -m --move]
  when: [{ has: [move], moves: true }]
  values: [-P --password]
  options: { -x --exclude: command }
  runs: never
  args: [write, read...]
unzip: { options: { -d: write }, args: [read], when: [{ has: [l, p, t], readOnly: true }] }
"gzip, gunzip, bzip2, bunzip2, xz, unxz, zstd":
  prints: contents
  flags: [-c --stdout, -d --decompress, -k --keep]
  args: [write...]
  when: [{ has: [stdout], args: [read...], readOnly: true }]
"find, gfind": { style: find, readOnly: true }
"fd, fdfind":
  readOnly: true
  prints: names
  runs: per-input
  args: [pattern, search...]
  values: [-e --extension, -t --type, -E --exclude, -d --max-depth]
  options: { -x --exec: command, -X --exec-batch: command }
ls: { readOnly: true, flags: [-a --all, -R --recursive] }

"cd, chdir, pushd, popd, export, declare, typeset, local, readonly, unset, shift, trap, exit, return, break, continue, wait":
  { readOnly: true, prints: nothing }
set: { readOnly: true, prints: nothing, values: [-o] }
"read, mapfile, readarray": { readOnly: true, prints: nothing, values: [-d, -n, -N, -p, -u] }
"test, [, :, true, false, sleep": { readOnly: true, prints: nothing, style: plain }
date:
  { readOnly: true, prints: number, values: [-d --date, -s --set], when: [{ has: [set], readOnly: false }] }
hostname: { readOnly: true, when: [{ hasArgs: true, readOnly: false }] }
"id, nproc, seq, uuidgen, expr": { readOnly: true, prints: number }
"whoami, uname": { readOnly: true }
"pwd, dirname, basename, realpath, readlink, which, whereis, type, printenv, ps, pgrep, lsof, uptime, free, man":
  { readOnly: true }
"kill, pkill, killall": { style: single-dash, values: [-s, -u] }
systemctl:
  subcommands: { "status, show, is-active, list-units, cat": { readOnly: true }, "start, stop, restart": {} }
crontab: { values: [-u], when: [{ has: [l], readOnly: true }] }
