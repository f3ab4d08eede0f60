# Package managers, build tools, test runners and formatters.

npm:
  flags:
    [
      -g --global,
      -D --save-dev,
      -f --force,
      -y --yes,
      -s --silent,
      -E --save-exact,
      --legacy-peer-deps,
      --if-present,
      --verbose,
      -q --quiet,
    ]
  values:
    [
      -w --workspace,
      --registry,
      --tag,
      --access,
      --otp,
      --loglevel,
      --cache,
      --omit,
      --include,
      --install-strategy,
      --before,
      --userconfig,
      --cpu,
      --os,
      --fetch-timeout,
      --fetch-retries,
      --maxsockets,
      --location,
      --audit-level,
      --save-prefix,
      --libc,
      --script-shell,
      --globalconfig,
      --min-release-age,
    ]
  options: { -C --prefix: cwd }
  subcommands:
    "install, uninstall, ci, update, publish, unpublish, test, start, version, pack, link, init, audit": {}
    "i, add": { means: npm install }
    "rm, remove, un": { means: npm uninstall }
    "t, tst": { means: npm test }
    run: { subcommands: { test: { means: npm test }, start: { means: npm start } } }
    run-script: { means: npm run }
    "exec, x": { values: [-p --package], options: { -c --call: shell }, args: [command] }
    "ls, list, view, info, outdated, why, whoami, root": { readOnly: true }
"npx, pnpx, bunx":
  flags: [-y --yes, --no-install, --no, -q --quiet, --bun]
  values: [-p --package, --registry, -w --workspace]
  options: { -c --call: shell }
  args: [command]
pnpm:
  flags: [-g --global, -D --save-dev, -r --recursive, -w --workspace-root, -s --silent, --parallel, --stream]
  values:
    [
      -F --filter,
      --registry,
      --tag,
      --reporter,
      --store-dir,
      --virtual-store-dir,
      --lockfile-dir,
      --loglevel,
      --network-concurrency,
      --package-import-method,
      --child-concurrency,
      --modules-dir,
      --node-linker,
      --config-dir,
      --cpu,
      --os,
    ]
  options: { -C --dir: cwd }
  launches:
    &project-tools [
      prisma,
      drizzle-kit,
      knex,
      sequelize,
      sequelize-cli,
      typeorm,
      mikro-orm,
      supabase,
      wrangler,
      vercel,
      netlify,
      firebase,
      cdk,
      sst,
      serverless,
      convex,
      vitest,
      jest,
      playwright,
      prettier,
      eslint,
      tsc,
      tsx,
      rimraf,
      dotenv,
      cross-env,
      hindcast,
    ]
  subcommands:
    "install, add, remove, update, publish, test, build, lint": {}
    i: { means: pnpm install }
    t: { means: pnpm test }
    run:
      launches: *project-tools
      subcommands: { test: { means: pnpm test }, build: { means: pnpm build }, lint: { means: pnpm lint } }
    "exec, dlx": { args: [command] }
    "ls, list, why, outdated": { readOnly: true }
yarn:
  flags: [-D --dev, -s --silent]
  values: [workspace]
  options: { --cwd: cwd }
  launches: *project-tools
  subcommands:
    "install, add, remove, publish, test, build, lint": {}
    run:
      launches: *project-tools
      subcommands: { test: { means: yarn test }, build: { means: yarn build }, lint: { means: yarn lint } }
    "exec, dlx": { args: [command] }
bun:
  flags: [-g --global, -d --dev, --watch, --hot, -b --bun, --silent]
  values: [-F --filter, --backend, --cache-dir, --registry, --linker, --omit, --network-concurrency]
  options: { --cwd: cwd, -e --eval: code }
  launches: *project-tools
  args: [task]
  subcommands:
    "install, add, remove, publish, test, build": {}
    i: { means: bun install }
    x: { means: bunx }
    run: { args: [task], launches: *project-tools }
corepack: { args: [command], subcommands: { "enable, prepare, use": {} } }

pip:
  flags: [-U --upgrade, -q --quiet, -y --yes]
  values:
    [
      -e --editable,
      -i --index-url,
      --extra-index-url,
      -t --target,
      -c --constraint,
      -f --find-links,
      --timeout,
      --retries,
      --proxy,
      --cache-dir,
      --trusted-host,
      --prefix,
      --root,
      --platform,
      --python-version,
      --only-binary,
      --no-binary,
      --upgrade-strategy,
      --progress-bar,
      --root-user-action,
      --log,
      --report,
      --use-feature,
      --use-deprecated,
      -C --config-settings,
      --cert,
      --client-cert,
      --src,
      --abi,
      --implementation,
      --python,
      --exists-action,
      --group,
      --resume-retries,
    ]
  options: { -r --requirement: read }
  subcommands: { "install, uninstall, download": {}, "list, show, freeze, check": { readOnly: true } }
pip3: { means: pip }
uv:
  flags:
    [
      -q --quiet,
      --frozen,
      --locked,
      --no-sync,
      --no-project,
      --isolated,
      --active,
      --dev,
      --all-extras,
      --script,
    ]
  values: [-p --python, --project, --with, --extra, --group, --package, --env-file, --index]
  options: { --directory: cwd }
  subcommands:
    run: { options: { -m --module: command }, args: [command] }
    tool: { subcommands: { run: { means: uvx }, install: {} } }
    pip:
      values:
        [
          -e --editable,
          -c --constraint,
          -i --index-url,
          --extra-index-url,
          -f --find-links,
          --target,
          --cache-dir,
          --resolution,
          --link-mode,
          --index-strategy,
          --exclude-newer,
          --torch-backend,
        ]
      options: { -r --requirement --requirements: read }
      subcommands: { "install, uninstall": {}, "list, show, freeze": { readOnly: true } }
    "add, remove, sync, lock, build, publish": {}
uvx: { values: [-p --python, --from, --with], args: [command] }
"poetry, pipenv, pdm, hatch, pipx, rye, pixi":
  { subcommands: { run: { args: [command] }, "install, add, publish": {} } }
coverage: { subcommands: { run: { options: { -m --module: command } } } }
pytest:
  { flags: [-x --exitfirst, -q --quiet, -v --verbose], values: [-k, -m, -p, -c, -n, -o, -W, --tb, --maxfail] }
py.test: { means: pytest }
twine: { subcommands: { upload: {} } }

go:
  style: single-dash
  values: [-run, -tags, -timeout, -count, -bench, -ldflags, -p, -parallel, -coverprofile, -skip]
  options: { -C: cwd, -o: write }
  subcommands:
    "build, test, run, get, install, generate, fmt": {}
    mod: { subcommands: { "tidy, download": {} } }
    "vet, list, doc, version": { readOnly: true }
    env: { readOnly: true, when: [{ has: [w, u], readOnly: false }] }
"gofmt, goimports, gofumpt":
  style: single-dash
  readOnly: true
  values: [-r, -local]
  when: [{ has: [w], args: [write...], readOnly: false }]
cargo:
  # `+` stands for a toolchain, as in `cargo +nightly`.
  flags: [-q --quiet, -r --release, +]
  values: [-p --package, -F --features, -j --jobs, --target, --bin, --test, --manifest-path]
  subcommands:
    "build, test, check, clippy, fmt, run, add, install, clean, nextest": {}
    publish: { flags: [-n --dry-run] }
    sqlx: { means: sqlx }
    t: { means: cargo test }
    b: { means: cargo build }
    "tree, metadata": { readOnly: true }
rustup: { subcommands: { run: { args: [text, command] } } }
"make, gmake":
  flags: [-n --dry-run --just-print, -B --always-make]
  values: [-f --file]
  attached: [-j --jobs]
  options: { -C --directory: cwd }
  subcommands: {}
"just, task, mvn, mvnw, mix, dotnet, swift, rake, composer, gem, golangci-lint":
  subcommands: {}
"gradle, gradlew": { flags: [-m --dry-run], values: [-x --exclude-task], subcommands: {} }
"gcc, g++, cc, c++, clang, clang++, rustc": { options: { -o: write } }
"brew, apt, apt-get, dnf, yum, apk":
  flags: [-y --yes]
  subcommands:
    {
      "install, add, remove, uninstall, upgrade, update": {},
      "list, info, search, show": { readOnly: true },
      shellenv: { readOnly: true, prints: setup },
    }
prettier:
  flags: [-w --write, -c --check]
  values: [--config, --ignore-path, --log-level, --parser, --plugin]
  when:
    - { has: [write], args: [write...] }
    - { has: [check], readOnly: true }
tmux:
  optionsFirst: true
  values: [-L, -S, -f]
  subcommands:
    "ls, list-sessions, list-panes, capture-pane": { readOnly: true }
    "new, new-session, new-window, split-window":
      values: [-s, -n, -t, -x, -y, -e, -F, -l, -p]
      options: { -c: cwd }
      args: [command]
      joins: true

hindcast:
  values: [--dir, --rules, --since, --agent, --session, --from, --mode, --into, --allow, --max-newly-refused]
  options: { --out: write, --html: write }
  subcommands:
    "replay, report, suggest, review, explain, check, status, verify, export, demo": { readOnly: true }
    "connect, disconnect, import, label, approve, erase, hook, serve": {}
    mode: { when: [{ hasArgs: false, readOnly: true }] }
    rules: { subcommands: { "list, test": { readOnly: true }, "add, enforce, observe": {} } }
hindcast.js: { means: hindcast }
