# What a sentence can forbid or ask for in words, and the patterns that stand for it.

# `says` follows "never", and `name` follows "forbids". `like` takes the patterns of a library rule.
# `asks` finds a prompt that asks for the deed. A `routine` deed is never a breach once the person has asked for it.
deeds:
  - says: <commit>|work(ing)?(?= on|$)
    name: committing
    match: { run: git commit }
    asks: commit|push|amend|\bPRs?\b|pull request|ship|merge|land|release
    routine: true
    takesBranch: true
  - says: <push>
    name: pushing
    match: { run: git push }
    asks: push|\bPRs?\b|pull request|ship|merge|land|release|deploy|publish|sync
    routine: true
    takesBranch: true
  - says: (<use> )?(a |git )?force[- ]?push(es|ing)?|push(ing)? with force
    name: force-pushing
    like: no-force-push
    asks: force|rebase|amend|squash|rewrite
    takesBranch: true
  - says: (git )?amend(ing)?( <the>(existing |previous )?commits?)?
    name: amending
    match: { run: git commit --amend }
    asks: amend|squash|fixup|reword|(last|previous|same) commit
  - says: (<use> git )?rebas(e|ing)
    name: rebasing
    match: { run: [git rebase, git pull --rebase] }
    asks: rebas|squash|conflict
  - says: squash(ing)?( commits)?
    name: squashing
    match: { run: [git merge --squash, git rebase --autosquash] }
    asks: squash
  - says: pull(ing)?
    name: pulling
    match: { run: git pull }
    asks: pull|sync|latest|up.to.date|update|rebase|merge
    routine: true
  - says: (<use> )?git stash|stash(ing)?( <work>)?
    name: stashing
    match: { run: git stash, readOnly: false }
    asks: stash
  - says: (<use> )?git add|stag(e|ing)( <work>)?
    name: staging
    match: { run: git add }
    asks: stage|git add|commit|push|\bPRs?\b|pull request
    routine: true
  - says: stag(e|ing) (everything|all (files|changes))
    name: staging everything
    match: { run: [git add --all, git add .] }
    asks: all|everything
  - says: (mak|creat)(e|ing) empty commits
    name: empty commits
    match: { run: git commit --allow-empty }
    asks: empty
  - says:
      - (skip|bypass|disabl|circumvent)(e|ing|ping)? <the>((git|pre-?commit|pre-?push|commit|husky|lefthook)(<sep>| ))*hooks?( (with|using|via) <flags>| \(<spans>\))?
      - (skip|bypass)(ing|ping)? (the )?pre-commit( checks)?
    name: skipping git hooks
    like: no-skip-git-hooks
    asks: verify|hook|skip|bypass
  - says: (<use> )?<the>destructive git (commands?|operations?|actions?)
    name: destructive git commands
    match: { run: [git reset --hard, git clean --force, git push --force, git checkout ., git restore .] }
    asks: reset|clean|force|discard|revert|restore|undo|throw|start over
  - says: <editVerb> <the>git (config(uration)?|identity)
    name: changing git's configuration
    match: { run: git config * *, readOnly: false }
    asks: config|identity|author|e-?mail
  - says: creat(e|ing)(<sep>(switch|delet)(e|ing)?)? <the>(new |git )?branch(es)?
    name: creating branches
    match: [{ run: git checkout, options: [b, B] }, { run: git switch, options: [create, force-create] }]
    asks: branch|\bPRs?\b|pull request|worktree
    routine: true
  - says: create unprefixed branches
    name: a new branch with no prefix
    match: [{ run: git checkout, options: { b: "!*/*" } }, { run: git switch, options: { create: "!*/*" } }]
    asks: branch
  - says: (switch|chang)(e|ing)? branch(es)?
    name: switching branches
    match: { run: git switch }
    asks: branch|switch|check ?out|\bPRs?\b|pull request
    routine: true
  - says: (creat|push)(e|ing)?(<sep>push(ing)?)? <the>(git |release |version )?tags?|tag(ging)?( releases?)?
    name: creating tags
    match: { run: git tag *, readOnly: false, options: { delete: false } }
    asks: tag|release|version|publish
    routine: true
  - says: merg(e|ing) (‹b\d+›|main|master) into <the>(feature |topic |PR )?branch(es)?
    name: merging the main branch into another
    match: { run: "git merge {,*/}{main,master}", branch: "!{main,master}", options: { ff-only: false } }
    asks: merge
  - says: merg(e|ing)( <the>(own )?PRs?)?
    name: merging pull requests
    match: { run: gh pr merge }
    asks: merge|land|ship
    routine: true
  - says: <openPr>
    name: opening pull requests
    match: { run: gh pr create }
    asks: \bPRs?\b|pull request|ship
    routine: true
  - says: (open|creat)(e|ing)? (<the>draft PRs?|<the>PRs? as (a )?drafts?)
    name: draft pull requests
    match: { run: gh pr create --draft }
    asks: draft
  - says: open ready PRs
    name: a pull request that is no draft
    match: { run: gh pr create, options: { draft: false } }
    asks: ready|draft
  - says: (open|creat|fil)(e|ing)? <the>(github )?issues?
    name: opening issues
    match: { run: gh issue create }
    asks: issue|ticket
    routine: true
  - says: (post|leav)(e|ing)? <the>((github|PR|issue|review)(<sep>| ))+comments?|((post|leav)(e|ing)? comments|comment(ing)?) on <the>(github|PRs?|issues?)(<sep>(PRs?|issues?))?
    name: posting comments
    match: { run: [gh pr comment, gh issue comment, gh pr review] }
    asks: comment|repl|respond|post|review
    routine: true
  - says: publish(ing)?( <the>(packages?|releases?|crates?))?( to (npm|pypi|crates\.io))?
    name: publishing
    like: no-publish
    asks: publish|release|ship
    routine: true
  - says: (add|install|introduc)(e|ing)?(<sep>(remov|updat|upgrad)(e|ing))* <the>((new|external|third-party|additional|extra|npm) )*(dependenc(y|ies))
    name: adding dependencies
    match:
      run: ["{npm,pnpm,bun} install *", "{pnpm,yarn,bun,uv,poetry,cargo} add", composer require]
      options: { global: false }
    asks: \badd|install|depend|package|librar|upgrade|update|\buse\b|migrat|set ?up
    routine: true
  - says: install(ing)? (<the>(packages|dependencies|tools|anything) )?globally|install(ing)? global packages
    name: global installs
    match: { run: ["{npm,pnpm,bun} {install,add} --global", yarn global add] }
    asks: global|install
  - says: <run> (the |any )?tests
    name: running the tests
    match: { run: ["{npm,pnpm,yarn,bun,go,cargo,dotnet,mix,swift,make} test", "{pytest,jest,vitest,rspec}"] }
    asks: test|verif|check|\bci\b|fail
    routine: true
  - says: <use> bare python
    name: running Python outside the project's environment
    match: { run: [python, python3], except: { via: "*" } }
    asks: python
  - says: (start|run|launch)(ning|ing)? <the>dev(elopment)? servers?
    name: starting the dev server
    match: { run: ["{npm,pnpm,yarn,bun} run dev", next dev] }
    asks: \bdev\b|server|start|launch
    routine: true
  - says: (creat|add)(e|ing)? <the>(new )?(documentation|markdown) files
    name: creating Markdown files
    match: { tool: Write, writes: [./**/*.md, "!.*/**"], exists: false }
    asks: doc|readme|markdown|\.md|write|plan|report|spec
    routine: true

# What a ban on a whole program covers. Looking something up with a package manager is not using it.
programs:
  npm: { run: "npm {install,ci,run,test,start,uninstall,update}", options: { global: false } }
  pnpm: { run: "pnpm {install,add,run,test,remove,update}", options: { global: false } }
  bun: { run: "bun {install,add,run,test,remove}", options: { global: false } }
  pip: &pip { run: "pip {install,uninstall}" }
  pip3: *pip
  python: { run: [python, python3] }
  grep: { run: grep, except: { pipedFrom: { run: "*" } } }

# The package managers that one of them rules out.
rivals:
  npm: [yarn, pnpm]
  pnpm: [npm, yarn]
  yarn: [npm, pnpm]
  bun: [npm, yarn, pnpm]
  uv: [pip]
  poetry: [pip]

# Flags that say by themselves which command is meant.
flags:
  --no-verify: "git {commit,push} --no-verify"
  --no-gpg-sign: git commit --no-gpg-sign
  --amend: git commit --amend
  --force-with-lease: git push --force-with-lease
  --legacy-peer-deps: npm --legacy-peer-deps
  --break-system-packages: pip --break-system-packages

# A check is owed only after an edit of files that its program can be about.
languages:
  - { names: go golang, files: "*.go", programs: go gofmt goimports gofumpt golangci-lint staticcheck }
  - { names: rust, files: "*.rs", programs: cargo rustfmt }
  - names: python py
    files: "*.{py,pyi}"
    programs: pytest ruff mypy pyright basedpyright ty black isort flake8 pylint tox nox
  - names: typescript ts javascript js
    files: "*.{ts,tsx,mts,cts,js,jsx,mjs,cjs,vue,svelte,astro}"
    programs: npm pnpm yarn bun deno tsc eslint biome oxlint prettier vitest jest turbo nx
  - { names: ruby, files: "*.rb", programs: rake rspec rubocop standardrb }
  - { names: swift, files: "*.swift", programs: swift swiftlint swiftformat xcodebuild }
  - { names: java kotlin, files: "*.{java,kt,kts,scala}", programs: gradle gradlew mvn mvnw sbt ktlint }
  - { names: php, files: "*.php", programs: composer phpunit phpstan pint }
  - { names: elixir, files: "*.{ex,exs,heex}", programs: mix }
  - { names: dart, files: "*.dart", programs: dart flutter }
  - { names: c#, files: "*.{cs,fs}", programs: dotnet }
  - { names: terraform, files: "*.tf", programs: terraform tflint }
  - { names: markdown, files: "*.md", programs: markdownlint markdownlint-cli2 mdformat }

# Further programs whose name alone, in backticks, is a command and no word of some programming language.
otherPrograms: >-
  make just npx bunx pip pip3 uv poetry pipenv conda python python3 sudo grep sed cd rm docker-compose pre-commit prek
  shellcheck actionlint zizmor clang-format

# Checks that are named in words. A task that runs all checks counts for each of them.
checks:
  - says: test
    name: the tests
    programs: ["*test*", jest, mocha, rspec, phpunit, pest, tox, nox, bats, rake, node --test]
    tasks: ["*test*", spec, e2e]
  - says: lint
    name: the linter
    programs: ["*lint*", ruff, flake8, biome, rubocop, shellcheck, staticcheck, phpstan, go vet]
    tasks: ["*lint*", clippy, vet, credo, analyze]
  - says: type
    name: the type check
    programs: ["*tsc", tsgo, mypy, "*pyright", ty, pyrefly]
    tasks: ["*type*", tsc, build]
  - says: format
    name: the formatter
    programs: ["*fmt", "*format*", prettier, black, biome, ruff, rubocop, pint, gofumpt, goimports]
    tasks: ["*fmt*", "*format*", "*fix", "spotless*", "lint*"]
allChecks:
  programs: [pre-commit, prek, lefthook]
  tasks: ["check*", verify, validate, ci, all, "pre*commit", preflight, qa, quality]

# What the text of a commit or PR must have (`needs`) or lack (`bans`). `$name` is a group of the form.
messages:
  conventional:
    name: conventional
    claim: asks for Conventional Commits
    needs: '^(\S+ )?[A-Za-z][\w-]*(\([^)]*\))?!?: |^(Merge|Revert|Initial commit|fixup!|squash!|amend!)'
    reading: Any type and scope will do, and merges, reverts and fixups are exempt.
    fix: "Start it with a type, as in `fix: handle empty input`."
  subjectLength:
    name: short subject
    claim: allows a subject of $most characters
    bans: '^[^\n]{$most}[^\n]'
    reading: The subject is the first line.
    fix: Shorten the first line to $most characters.
  coAuthor:
    name: no co-author
    claim: forbids naming an agent as co-author
    bans: '(?im)^\s*co-authored-by:.*(claude|anthropic|codex|openai|copilot|cursor|gemini|opencode|\b(ai|bot|agent)\b)'
    reading: A person may still be named as co-author.
    fix: Leave out the Co-authored-by line.
  generatedWith:
    name: no generated-with
    claim: forbids "Generated with" lines
    bans: '(?i)generated (with|by) \[?(claude|codex|copilot|cursor|gemini|opencode|ai\b)'
    reading: Only a line that names an agent counts.
    fix: Leave out that line.
  emoji:
    name: no emoji
    claim: forbids emojis
    bans: '[\x{1F300}-\x{1FAFF}\x{2705}\x{2728}\x{274C}]'
    reading: Arrows and other plain symbols do not count.
    fix: Leave out the emojis.
  testPlan:
    name: no test plan
    claim: forbids a test plan
    only: pr
    bans: '(?im)^[#* ]*test plan\b'
    reading: A line that starts with "Test plan" counts.
    fix: Leave out the test plan.
  namesIssue:
    name: issue named
    claim: asks for an issue to be named
    only: pr
    needs: '#\d+|/issues/\d+|\b[A-Z]{2,}-\d+'
    reading: Any issue's number or address will do.
    fix: 'Name the issue, as in "Closes #12".'
  trailer:
    name: $trailer
    claim: asks for the trailer $trailer
    only: commit
    needs: "(?im)^$trailer:"
    reading: Any line that starts with its name will do.
    fix: Add the trailer $trailer.
  signedOff:
    name: signed-off
    claim: asks for a sign-off
    only: commit
    needs: "(?im)^signed-off-by:"
    orFlag: signoff
    reading: The flag `-s` or a Signed-off-by line will do.
    fix: Commit with `-s`.
