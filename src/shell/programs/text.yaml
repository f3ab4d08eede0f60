# Programs that print, search or transform text.

"cat, tac, pv": { readOnly: true, prints: lines, args: [read...] }
less: { readOnly: true, prints: contents, options: { -o -O --log-file: write }, args: [read...] }
"more, most, bat, batcat, zcat, zless, bzcat, xzcat, rev, expand, unexpand, pr, json.tool":
  { readOnly: true, prints: contents, args: [read...], values: [--language, --line-range, --style] }
"head, tail":
  readOnly: true
  prints: lines
  flags: [-f --follow, -q --quiet]
  values: [-n --lines, -c --bytes]
  args: [read...]
nl: { readOnly: true, prints: contents, values: [-b, -n, -s, -w, -v, -i], args: [read...] }
"fold, fmt": { readOnly: true, prints: contents, values: [-w --width], args: [read...] }
"od, hexdump, hd, strings":
  { readOnly: true, prints: contents, values: [-A, -t, -j, -N, -n, -s, -e], args: [read...] }
xxd: { readOnly: true, prints: contents, style: single-dash, values: [-l, -s, -c, -g], args: [read, write] }
"base64, base32":
  readOnly: true
  prints: contents
  flags: [-d -D --decode, -i]
  values: [-w --wrap, -b]
  options: { -o --output: write }
  args: [read...]
sort:
  readOnly: true
  prints: lines
  flags: [-n --numeric-sort, -r --reverse, -u --unique]
  values: [-k --key, -t --field-separator, -S, -T]
  options: { -o --output: write, --compress-program: runs }
  args: [read...]
uniq:
  readOnly: true
  prints: lines
  values: [-f, -s, -w]
  args: [read, write]
  when: [{ has: [c], prints: contents }]
shuf: { readOnly: true, prints: lines, values: [-n, -i], options: { -o --output: write }, args: [read] }
cut:
  readOnly: true
  prints: contents
  values: [-d --delimiter, -f --fields, -c --characters, -b --bytes]
  args: [read...]
  # The first field of NAME=value is only the name.
  when: [{ has: [fields=1], prints: other }]
paste: { readOnly: true, prints: contents, values: [-d --delimiters], args: [read...] }
"column, join": { readOnly: true, prints: contents, values: [-s --separator, -o], args: [read...] }
"comm, sdiff, colordiff": { readOnly: true, prints: contents, args: [read...] }
tr: { readOnly: true, prints: contents }
iconv:
  { readOnly: true, prints: contents, values: [-f, -t], options: { -o --output: write }, args: [read...] }
envsubst: { readOnly: true, prints: contents }
diff:
  readOnly: true
  prints: contents
  flags: [-q --brief, -r --recursive]
  values: [-U, -C, -x --exclude, -X --exclude-from, -I, -L --label, -W]
  args: [read...]
  when: [{ has: [brief], prints: other }]
cmp: { readOnly: true, args: [read, read] }
tee:
  readOnly: true
  prints: lines
  flags: [-a --append]
  args: [write...]
  replaces: true
  when: [{ has: [append], replaces: false }]
xclip: { style: single-dash, values: [-selection -sel, -t], args: [read...] }
sponge: { prints: saves, args: [write] }
"echo, printf": { readOnly: true, prints: contents, style: plain }
print: { readOnly: true, prints: contents, optionsFirst: true }

"grep, egrep, fgrep, zgrep, ggrep":
  readOnly: true
  prints: lines
  flags:
    - -r -R --recursive
    - -i --ignore-case
    - -v --invert-match
    - -n --line-number
    - -c --count
    - -l --files-with-matches
    - -L --files-without-match
    - -q --quiet --silent
    - -o --only-matching
    - -E --extended-regexp
    - -F --fixed-strings
  values:
    - -A --after-context
    - -B --before-context
    - -C --context
    - -m --max-count
    - -d --directories
    - --exclude
    - --exclude-dir
    - --exclude-from
    - -D --devices
    - --label
    - --binary-files
    - --group-separator
  options: { -e --regexp: pattern, -f --file: pattern, --include: filter }
  args: [pattern, read...]
  when: &search-output
    - { has: [line-number, only-matching], prints: contents }
    - { has: [count, quiet], prints: other }
    - { has: [files-with-matches, files-without-match], prints: names }
    - { has: [files], prints: names, args: [search...], roles: { glob: text } }
"rg, ag, ack":
  readOnly: true
  prints: lines
  flags:
    - -i --ignore-case
    - -v --invert-match
    - -n --line-number
    - -c --count
    - -l --files-with-matches
    - -q --quiet
    - -o --only-matching
    - -F --fixed-strings
  values:
    - -A --after-context
    - -B --before-context
    - -C --context
    - -m --max-count
    - -t --type
    - -T --type-not
    - -r --replace
    - -M --max-columns
    - -j --threads
    - -d --max-depth
    - -E --encoding
    - --iglob
    - --type-add
    - --color
    - --sort
    - --max-filesize
    - --ignore-file
    - --ignore
    - --ignore-dir
    - -G --file-search-regex
    - --colors
    - --sortr
    - --engine
    - --pre-glob
    - --context-separator
    - --path-separator
  options: { -e --regexp: pattern, -f --file: pattern, -g --glob: filter, --pre: runs }
  args: [pattern, read...]
  when: *search-output
"sed, gsed":
  script: sed
  readOnly: true
  prints: contents
  flags: [-n --quiet --silent, -E -r --regexp-extended]
  attached: [-i --in-place]
  options: { -e --expression: pattern, -f --file: pattern }
  args: [pattern, read...]
  when:
    - { has: [in-place], args: [pattern, edit...], prints: nothing }
    - &script-in-file { has: [file], script: none, readOnly: false }
"awk, gawk, mawk, nawk":
  script: awk
  readOnly: true
  prints: contents
  optionsFirst: true
  values: [-F --field-separator, -v --assign, -i --include]
  options: { -f --file: pattern, -e --source: pattern }
  args: [pattern, read...]
  when: [{ has: [include=INPLACE], args: [pattern, write...] }, *script-in-file]
"jq, gojq":
  readOnly: true
  prints: contents
  flags: [-r --raw-output, -c --compact-output, -s --slurp, -n --null-input]
  values: [--indent, -L]
  pairs: [--arg, --argjson, --slurpfile, --rawfile]
  options: { -f --from-file: pattern }
  args: [pattern, read...]
  when: [{ has: [args, jsonargs], args: [] }]
yq:
  readOnly: true
  prints: contents
  flags: [-i --inplace]
  values: [-o --output-format, -p --input-format, -I --indent]
  args: [pattern, read...]
  when:
    - { has: [inplace], args: [pattern, edit...], prints: nothing }
    - { has: [s, split-exp], readOnly: false }
  subcommands:
    "e, eval, ea, eval-all": { means: yq }
sd: { args: [text, text, write...] }
"vi, vim, nvim, view, nano, emacs, code": { values: [-c, -u], args: [read...] }
"ed, ex": { args: [write] }
patch:
  values: [-p --strip]
  options: { -i --input: read, -d --directory: cwd, -o --output: write }
  args: [write, read]
apply_patch: { style: plain }
applypatch: { means: apply_patch }
openssl:
  style: single-dash
  prints: contents
  options: { -in: read, -out: write, -keyout: write, -connect: host }
  subcommands:
    # These print a certificate or a digest, whatever else the file holds.
    "x509, req, crl, verify, dgst, sha256": {}
    "rsa, ec, dsa, pkey, pkcs8, pkcs12":
      prints: contents
      flags: [-pubout, -pubin, -noout, -nokeys, -text]
      when:
        - { has: [noout, pubout], prints: other }
        - { has: [text], prints: contents }
        - { has: [out, pubin, nokeys], prints: other }
  when: [{ has: [out], prints: other }]
gpg:
  flags: [-d --decrypt, -e --encrypt, -c --symmetric]
  values: [-r --recipient, -u --local-user]
  options: { -o --output: write }
  when: [{ has: [decrypt, encrypt, symmetric], args: [read...], prints: contents }]

# These look at a file's size, kind or digest. They reveal nothing of its contents, so they do not read it.
"wc, md5, md5sum, sha1sum, sha256sum, sha512sum, shasum, cksum, file, stat, du, df": { readOnly: true }
tree: { readOnly: true, values: [-L, -I, -P], options: { -o: write } }
