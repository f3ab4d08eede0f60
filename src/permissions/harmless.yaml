# All that `suggest --permissions` may offer. What is not here is never offered.
# Commands are listed with commas between them, and single words with spaces.

# They only look, whatever follows them. Offered as a prefix.
looking: >
  gh pr view, gh pr list, gh pr checks, gh pr diff, gh pr status, gh issue view, gh issue list, gh issue status,
  gh run view, gh run list, gh run watch, gh repo view, gh release view, gh release list, gh workflow list,
  gh workflow view, gh label list, gh search issues, gh search prs, gh search code, gh search repos,
  glab mr view, glab mr list, glab mr diff, glab issue view, glab issue list, glab ci list, glab ci status,
  git status, git ls-tree, git check-ignore, git show-ref, git name-rev, git count-objects, git cherry,
  git remote get-url, git worktree list, git rev-parse, git merge-base,
  npm ls, npm outdated, npm view, npm explain, pnpm list, pnpm ls, pnpm outdated, pnpm why, yarn why,
  go doc, go version, docker ps, docker images, docker compose ps, docker compose logs, docker logs

# Test runners and linters. Offered as a prefix.
checkers: >
  pytest, unittest, jest, vitest, mocha, rspec, phpunit, eslint, oxlint, tsc, vue-tsc, svelte-check, mypy, pyright,
  flake8, pylint, ruff check, rubocop, shellcheck, actionlint, hadolint, yamllint, markdownlint, stylelint,
  golangci-lint run, staticcheck, biome check, biome lint, playwright test, bun test, deno test, deno lint, deno check,
  dotnet test, swift test, mix test, flutter test, flutter analyze, dart test, dart analyze, terraform validate

# Checks with a flag that names another program, as `go test -exec` does. Offered exactly as they were typed,
# and as a prefix only where they were typed in many ways.
checkersThatRunFlags: >
  go test, go vet, go build, cargo test, cargo check, cargo clippy, cargo build, cargo nextest run, cargo doc

# Formatters, builds, and commands that look unless told otherwise. Offered exactly as they were typed.
exactly: >
  cargo fmt, cargo tree, go fmt, gofmt, go list, ruff format, black, prettier, biome format, deno fmt, terraform fmt,
  dotnet build, dotnet format, swift build, mix compile, mix format, git fetch,
  git stash list, pip list, pip show, uv pip list, uv tree, brew list, brew info, pre-commit run, ctest, gotestsum,
  node --test, zig build test, zig test, bazel test, bazel build, rails test, isort

# They start one of the checks above from the project's own dependencies.
launchers: uv run, poetry run, pdm run, pipenv run, hatch run, bundle exec, pnpm exec, pnpm, yarn, npx, bunx, python -m, python3 -m

# Each runs one script of package.json, and hands it the words that follow.
scriptRunners: npm run, pnpm run, yarn run, bun run, npm, pnpm, yarn, deno task, composer run, composer

# The same, for the package or folder that the next word names. `-r` takes no word, and means all of them.
workspaceRunners: pnpm --filter, pnpm -F, pnpm -C, pnpm --dir, pnpm -r, yarn workspace, npm -w, npm --prefix, bun --filter, bun run --filter

# Further words name further tasks: `make test *` would allow `make test deploy`. So tasks are offered exactly.
taskRunners: >
  make, gmake, just, task, mise run, rake, bundle exec rake, mvn, ./mvnw, gradle, ./gradlew, turbo run, turbo, invoke,
  tox -e, nox -s, sbt, nx, mise, poe

# A task or a script of the project is offered if its name has one of these words, and none of the next.
checkWords: test tests lint check typecheck types tsc verify validate vet clippy spec e2e smoke coverage
buildWords: build compile fmt format ci

changeWords: >
  push deploy publish release apply ship promote rollout upload migrate migration commit merge sync send post install
  uninstall upgrade update add create new init edit set write save comment close approve mark rm remove delete drop
  destroy reset clean prune purge wipe nuke truncate kill stop down restart seed checkout switch rebase stash restore
  revert rollback pull force prod production live staging disk drive device flash login bump tag exec execute eval

secretWords: >
  auth secret secrets token tokens credential credentials password passwords key keys env environment config vault
  cookie cookies private

# An MCP tool is offered if its name starts with one of these verbs.
readingVerbs: get list search find read view describe lookup
# The verb may also come last, after only these: `pull_request_read`.
toolNouns: issue issues pull request requests file files repo repos code docs web page pages ticket tickets commit commits
# None is offered whose name has one of these, or a secret word.
otherToolWords: >
  and or then replace modify update delete remove create write edit set add insert upsert archive move rename send
  execute exec eval sql kill destroy drop purge reset toggle consume claim pop lock download
