# Programs that run another command. `readOnly` speaks of the wrapper alone: its command is judged apart.

"sudo, doas":
  flags: [-E --preserve-env, -H --set-home, -n --non-interactive, -i --login, -s --shell, -l --list]
  values: [-u --user, -g --group, -h --host, -p --prompt, -C, -R, -T, -U]
  options: { -D --chdir: cwd }
  args: [variable..., command]
  when:
    - { has: [login, shell], language: shell }
    - { has: [list], runs: never }
"su, runuser":
  language: shell
  values: [-s --shell, -g --group, -u --user]
  options: { -c --command: shell }
  afterDashes: command
env:
  readOnly: true
  flags: [-i --ignore-environment]
  values: [-u --unset]
  options: { -C --chdir: cwd, -S --split-string: shell }
  args: [variable..., command]
cross-env: { readOnly: true, args: [variable..., command] }
"timeout, gtimeout": { readOnly: true, values: [-k --kill-after, -s --signal], args: [text, command] }
"nice, ionice": { readOnly: true, values: [-n --adjustment, -c --class], args: [command] }
time: { readOnly: true, values: [-f --format], options: { -o --output: write }, args: [command] }
stdbuf: { readOnly: true, values: [-i --input, -o --output, -e --error], args: [command] }
"nohup, setsid, builtin, unbuffer, chronic, noglob, nocorrect, busybox, toybox, shx, winpty, fakeroot, torsocks, proxychains, proxychains4":
  { readOnly: true, args: [command] }
caffeinate: { readOnly: true, values: [-t, -w], args: [command] }
exec: { readOnly: true, values: [-a], args: [command] }
command: { readOnly: true, args: [command], when: [{ has: [v, V], runs: never }] }
"pkexec, firejail, systemd-run, unshare, xcrun, entr": { args: [command] }
ssh-agent: { prints: setup, args: [command] }
"gosu, su-exec, envdir": { args: [text, command] }
"taskset, chrt, repeat": { readOnly: true, args: [text, command] }
flock: { values: [-w --timeout, -E], options: { -c --command: shell }, args: [text, command] }
"strace, ltrace": { values: [-e, -p, -s], options: { -o: write }, args: [command] }
arch: { readOnly: true, style: single-dash, values: [-arch], args: [command] }
screen:
  values: [-S, -c, -p, -r, -x]
  options: { -X: command }
  args: [command]
  when: [{ has: [X], runs: never }]
hyperfine:
  values: [-w --warmup, -r --runs, -m --min-runs, -M --max-runs, -n --command-name, -S --shell, -p --prepare]
  args: [shell]
# What these print is meant for `eval`, and only sets up the shell.
"dircolors, opam, keychain, path_helper, luarocks": { prints: setup }
"starship, zoxide, atuin, jenv, goenv, nodenv":
  { subcommands: { init: &setup { readOnly: true, prints: setup } } }
"minikube, docker-machine": { subcommands: { "docker-env, env": *setup } }
xvfb-run: { values: [-s --server-args, -n], args: [command] }
script: { options: { -c --command: shell }, args: [write, command] }
watch: { readOnly: true, joins: true, values: [-n --interval], args: [command] }
eval: { readOnly: true, style: plain, joins: true, args: [command] }
"xargs, gxargs":
  readOnly: true
  runs: per-input
  flags: [-0 --null, -r --no-run-if-empty]
  values: [-n --max-args, -P --max-procs, -L --max-lines, -d --delimiter, -s --max-chars, -E]
  attached: [-i --replace]
  options: { -I -J: placeholder, -a --arg-file: read }
  prints: contents
  args: [command]
parallel:
  { runs: per-input, joins: true, values: [-j --jobs, -n, -N], options: { -I: placeholder }, args: [command] }
rtk:
  readOnly: true
  args: [command]
  subcommands:
    "proxy, err, test, summary": { readOnly: true, args: [command] }
    read: { readOnly: true, prints: contents, values: [-l --level, -m --max-lines], args: [read...] }
"dotenv, dotenvx": { values: [-e, -f, -c, -v], args: [command], subcommands: { run: { args: [command] } } }
direnv: { subcommands: { exec: { args: [text, command] }, "hook, export": *setup } }
"op, lerna, doppler, infisical, aws-vault": { subcommands: { "run, exec": { afterDashes: command } } }
nix: { subcommands: { "develop, shell": { options: { -c --command: command } } } }
nix-shell: { values: [-p], options: { --run --command: shell } }
"asdf, rbenv, pyenv, bundle, nvm, fnm":
  { subcommands: { exec: { args: [command] }, install: {}, "init, env, virtualenv-init": *setup } }
mise:
  options: { -C --cd: cwd }
  subcommands:
    exec: { afterDashes: command, options: { -c --command: shell } }
    "activate, env, hook-env, completion": *setup
    x: { means: mise exec }
    run: { subcommands: {} }
    r: { means: mise run }
    "ls, current, which, where, tasks, doctor": { readOnly: true }
"conda, mamba, micromamba, devbox":
  values: [-n --name, -p --prefix]
  subcommands: { run: { args: [command] }, install: {}, "shell, shell.bash, shell.zsh, shellenv": *setup }
wsl: { runs: elsewhere, values: [--unregister, -d --distribution, -u --user, --cd], args: [command] }
chroot: { runs: elsewhere, args: [text, command] }
