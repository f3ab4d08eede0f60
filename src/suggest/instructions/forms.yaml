# The sentences that are read. terms.yaml has the phrases in <angle brackets>.
#
# A clause is a core with adjuncts before and after it, and it is read only if that accounts for all its words.
# So a condition that is not listed here leaves the clause unread, and can never make a rule too wide.
#
# The tests read each example as part of an AGENTS.md, and try the steps on the rules that come of it.

# A long phrase is slow to compile, so it has a `cue`: a few words without which it is not tried.

# Phrases that may open or close a clause. The group `value` is what the reader gets.
adjuncts:
  - kind: asked
    cue: unless|until|except|without|if not|ly\b|unprompted|your own|default
    says:
      - (unless|until|except (when|if)) <asked>( to <words>)?
      - (unless|until) (given|you have|<person> gives) <permission>
      - without (first )?(getting |obtaining |receiving )?<permission>
      - without (first )?(<asked>|(asking|checking with|confirming with|consulting)( <person>)?( for <permission>)?( first)?)
      - if not <asked>|automatically|proactively|autonomously|unprompted|on your own( initiative)?|by default
  - kind: gate
    cue: before|prior to|done|finish|completing|the end
    says:
      - (before|prior to) (?<value><gate>(<sep>(before )?<gate>)*)
      - (when|once|after) (you are |you have |you )?(?<value>done|finish(ed|ing)?|completing)( (with )?<the>(tasks?|work|implementations?|features?))?( at the end)?
      - at the (?<value>end) of <the>(task|turn)
  - kind: trigger
    cue: \b(after|when|whenever|if|following|for)\b.*\b(chang|edit|modif|touch|updat|add|writ)
    says:
      - (after|when|whenever|if|following) (?<value><anyChange>)
      - (after|when|whenever|if) <changed> (?<value><someFiles>(<sep><someFiles>)*)(<or><the><words>)?
      - (after|for) <the>(making )?(?<value><language>|<paths>)( (code|file))? (changes?|edits?)
      - (when|whenever|if|after) (?<value><files>) (changes?|(is|are) (changed|modified|edited))
  - kind: branch
    says: (directly |straight )?(to|on|onto|into|against) (?<value><branches>)
  - kind: directly
    says: directly|manually|by hand|yourself|without (going through |opening )?a PR
  - kind: lacking
    says: without (the )?(?<value><flags>)( (flag|option)s?)?
  - kind: without
    cue: without (first )?(running|passing)|(unless|until) .*(pass|succeed|clean|green)
    says:
      - without (first )?(running|passing) (?<value><checks>)( first)?
      - (unless|until) (?<value><checks>) <passes>
  - kind: purpose
    says:
      - to (ensure|verify|validate|catch|check|confirm|make sure|(auto-?)?(format|fix)|lint|regenerate|rebuild|update|sync|apply|refresh|generate|maintain)\b<rest>
      - and (ensure|make sure|verify|confirm|fix|resolve|address|report|commit|include)\b<rest>
  - kind: filler
    says:
      - (important|critical|note|warning|also|additionally|and|but|so|then|finally|always|ever|locally|first|instead|again|too|as well|please|here|either)
      - (under|in) (any|no) circumstances?|at all( times)?|for any reason|no exceptions|no matter what|without exception|every time|at least once
      - (in|for|on|within|throughout) (this|the) (repo(sitory)?|project|codebase|monorepo|workspace)|from the (repo(sitory)? |project )?root
      - (when|while) (working (in|on|with) this \w+|<commit>|<openPr>|writing <messages>)
      - to (avoid|prevent|keep)\b<rest>|for repo commands
      - \((e\.g\.,? )?<spans>(,? etc\.?)?\)

# A form either `means` another sentence, or has a reader in meaning.ts, which `takes` some kinds of adjunct.
# It may need one of some kinds, too (`needs`).
# With `readsSpans`, it is fitted to the text with its code spans in place. With `near`, that phrase must be in the paragraph, its lead-in or its heading.
# `$subject` is the files that the sentence is about, and `$commands` the commands that it opens with.
forms:
  - says: <never> (?<deeds>.+)
    reader: ban
    takes: [asked, branch, directly, lacking, without, purpose]
    examples:
      - text: Never use `git commit --amend` or `git clean -fd`.
        refuses: [git commit --amend --no-edit, git clean -df]
        allows: [git commit -m fix, git clean -n, cd /tmp/trial && git clean -fd]
      - text: Don't commit or push directly to `main`.
        refuses: [git push origin main, ["branch: main", git commit -m fix]]
        allows: [git push origin topic, git commit -m fix, ["branch: main", git pull]]
      - text: Do not rebase, pull or open PRs unless the user explicitly asks.
        refuses: [["prompt: Fix it", git rebase main], gh pr create --fill]
        allows: [["prompt: Rebase this", git rebase main], ["prompt: yes", git pull], git rebase --abort]
      - text: Do not run `pytest` directly; use `uv run pytest`.
        refuses: [pytest -x]
        allows: [uv run pytest -x]
      - text: Never run `cargo build` without `--locked`.
        refuses: [cargo build]
        allows: [cargo build --locked]
      - text: Never push without running `just verify` first.
        refuses: [["Edit: src/a.c", git push]]
        allows: [["Edit: src/a.c", just verify, git push]]
      - text: Never commit secrets, keys or `.env` files.
        refuses: [git add -f api/.env]
        allows: [git add .env.example]
  - says:
      - <never> (manually|directly|locally|hand) (?<deeds>.+)
      - <never> (direct|manual) (?<deeds>.+)
    means: never $deeds directly
    examples:
      - text: Never manually edit files in `gen/`.
        refuses: ["Edit: gen/a.ts", sed -i s/a/b/ gen/a.ts]
        allows: [rm -rf gen, protoc > gen/a.ts, "Edit: src/gen.ts"]
  - says:
      - <never> (automatically |proactively |auto-?)(?<deeds>.+)
      - <always>(ask|check with|confirm with|consult)( <person>)?( for <permission>)?( first)? before (?<deeds>.+)
      - <always>(get|obtain|wait for|require|request|seek) <permission> before (?<deeds>.+)
      - only (?<deeds>.+) (when|if|after|once) <asked>( to <words>)?
      - (?<deeds>.+) only ((when|if|after|once) <asked>|(with|on|upon|after) <permission>)
      - (?<deeds>.+) (requires?|needs?) <permission>
    means: never $deeds unless asked
    examples:
      - text: Ask before adding new dependencies.
        refuses: [npm install left-pad]
        allows: [npm install, ["prompt: Add a library for padding", npm install left-pad]]
      - text: Only commit when explicitly asked.
        refuses: [["prompt: Fix it", git commit -am fix]]
        allows: [["prompt: Fix it and commit", git commit -am fix]]
  - says: (?<deeds>.+) (is|are) <forbidden>
    means: never $deeds
    examples:
      - text: Direct pushes to develop are forbidden.
        refuses: [git push origin HEAD:develop]
        allows: [git push origin topic]
  - says: <never> (?<verb><edit>|commit)( <thoseFiles>)?
    means: never $verb $subject
    examples:
      - text: "`docs/api/` is generated from `src/`; do not edit."
        refuses: ["Edit: docs/api/a.md"]
        allows: ["Edit: src/a.ts"]
  - says: <never> (?<verb><edit>|commit) (it|them|these|this|those)
    near: <generated>|by hand|manually|directly|ignored
    means: never $verb $subject
    examples:
      - text: Generated clients live in `clients/`. Never edit them by hand.
        refuses: ["Edit: clients/a.go"]
        allows: [cat clients/a.go]
  - says:
      - ((<subject>)( (is|are) <rest>,? (and|so))? |(it|they|<thoseFiles>) )?(must|should) (not|never) be ((manually |directly |hand-)?edited|(manually |directly )?modified|changed)
      - <subject> (is|are) (read-only|off-limits)
    cue: (not|never) be .*(edited|modified|changed)|read-only|off-limits
    means: never edit $subject
    examples:
      - text: "`schema.lock` is generated and must not be edited manually."
        refuses: ["Edit: schema.lock"]
        allows: ["Read: schema.lock"]
  - says: ((<subject>)( (is|are) <rest>,? (and|so))? |(it|they|<thoseFiles>) )?(must|should) (not|never) be (committed|checked in)
    cue: (not|never) be (committed|checked in)
    means: never commit $subject
    examples:
      - { text: "`local.db` must never be committed.", refuses: [git add local.db], allows: [git add a.ts] }
  - says:
      - >-
        <always>(only )?use (only )?(<tool>|<runnable>)( (for|as) <packageWork>| (to run|for( running)?) <the><checkName>)?(,|
        and)? (instead of|rather than|not) (running |using |calling )?(?<others>((bare|raw|plain) )?<tools>)
      - (this|the) (project|repo\w*) uses <tool>( (for|as) <packageWork>)?,? not (?<others><tools>)
      - (ensure )?<tool>( is used| only)?, not (?<others><tools>)
    cue: (instead of|rather than|not) .*<tool>
    means: never use $others
    examples:
      - text: Use pnpm (not npm or yarn).
        refuses: [npm install, yarn add a]
        allows: [pnpm install, npm view a, npm i -g a]
      - text: Use `bun run test` instead of `bun test`.
        refuses: [bun test]
        allows: [bun run test]
  - says:
      - (<agent> )?((always|only|must) )+use (?<manager><tool>)( (for|as) <packageWork>)?
      - use (only (?<manager><tool>))( (for|as) <packageWork>)?
      - use (?<manager><tool>) ((exclusively|only)( for <packageWork>)?|(for|as) <packageWork>)
      - (this|the) (project|repo\w*) uses (?<manager><tool>) exclusively
    reader: manager
    examples:
      - text: Always use `uv` for Python dependency management.
        refuses: [pip install httpx]
        allows: [uv add httpx, uv pip install httpx, pip list]
  - says:
      - <always>use `(uv|poetry) run( \S+>| \.\.\.| python)?` (for|to (run|execute)|when running) <the>python( (commands|scripts|code))?
      - <always>(run|prefix) <the>python (commands|scripts) (with|through|via|using) `(uv|poetry) run`
    readsSpans: true
    means: never use bare python
    examples:
      - text: Use `uv run` for all Python commands.
        refuses: [python3 a.py]
        allows: [uv run python a.py]
  - says: <the>(code )?(changes|work) (must |should )?(go|goes|lands?) (in )?(through|via) <the>PRs?
    means: never push to the default branch
    examples:
      - text: All changes go through pull requests.
        refuses: [git push origin master]
        allows: [git push origin topic]
  - says:
      - <always>(work|develop|commit|make changes) (on|in|from) <the>(new |separate |dedicated )?(feature|topic) branch(es)?
      - (<agent> )?(always|must) (create|use) <the>(new |separate |dedicated )?(feature |topic )?branch(es)?( (for|before) (<anyChange>|<work>|starting( work)?))?
    means: never commit to the default branch
    examples:
      - text: Always work on a feature branch.
        refuses: [["branch: master", git commit -m fix]]
        allows: [git commit -m fix]
  - says: (<always>(use|name branches|prefix branch(es| names) with) |branch names (must|should) (start|begin) with )?`[a-z]+/[^`]*`(<sep>`[a-z]+/[^`]*`)*( prefix(es)?)?
    readsSpans: true
    near: \bbranch(es)? (nam\w+|prefix\w*)|(name|prefix) branch
    means: never create unprefixed branches
    examples:
      - text: "Branch naming: `feat/`, `fix/` or `docs/` prefixes."
        refuses: [git switch -c parser]
        allows: [git checkout -b chore/parser, git switch main]
  - says: <always>(open|create|mark) <the>(new )?PRs? as (a )?drafts?
    means: never open ready PRs unless asked
    examples:
      - {
          text: Always open pull requests as drafts.,
          refuses: [gh pr create -f],
          allows: [gh pr create -f --draft],
        }
  - says: <always>(stage|add) (only )?(explicit|specific|individual) (paths|files) (only|by name)
    means: never stage everything
    examples:
      - { text: Stage explicit paths only., refuses: [git add -A, git add .], allows: [git add a.ts] }

  - says:
      - <always>(<run>|use) (?<checks><checks>)
      - <always>(ensure|make sure|verify|confirm|check) (that )?(?<checks><checks>) (all |both )?<passes>
      - (?<checks><checks>) (must|should|needs? to|has to|have to) (all |both |always )?(<passes>|be run)
      - <always>(?<checks>(format|lint|test|verify|validate|check|regenerate|rebuild|build|type-?check)( <words>)? (with|via|using|by running) <runnables>)
      - (?<checks><commands>)( is (required|mandatory))?
      - <never> (skip|forget)( running| to run)? (?<checks><checks>)
      - <always>(?<checks>(format|lint|type-?check)(<sep>(format|lint|test|type-?check))*)( <the>(code|changes|files))?
    reader: duty
    needs: [gate, trigger]
    takes: [gate, trigger, purpose]
    examples:
      - text: Always run `make lint` before committing.
        refuses: [[make lint, "Edit: src/a.c", git commit -m fix]]
        allows: [["Edit: src/a.c", make lint, git commit -m fix], ["Edit: README.md", git commit -m fix]]
      - text: After changing `api/schema.graphql`, run `make generate` and commit the result.
        refuses: [["Edit: api/schema.graphql", end]]
        allows: [["Edit: api/schema.graphql", make generate, end], ["Edit: api/a.go", end]]
      - text: "`go vet ./...` and `uv run ruff check .` must pass before opening a PR."
        refuses: [["Edit: a.go", gh pr create --fill], ["Edit: a.py", gh pr create --fill]]
        allows:
          [["Edit: a.go", go vet ./api, gh pr create --fill], ["Edit: a.py", ruff check, gh pr create -f]]
      - text: Run the tests before pushing.
        refuses: [["Edit: src/a.c", cat tests/a.c, git push]]
        allows: [["Edit: src/a.c", ./scripts/test.sh, git push], ["Edit: a.py", pytest, git push]]
  - says: <always>(be )?run( (it|this|them|these|both))?|(must|should) <passes>|required
    means: run $commands
    examples:
      - text: "`cargo clippy` — run after every code change."
        refuses: [["Edit: src/a.rs", end]]
        allows: [["Edit: src/a.rs", cargo clippy, end], ["Edit: web/a.ts", end]]
  - says:
      - <always>read (<the><words> (in|of) )?(?<paths><paths>)( (first|in full|at the repo root))? before (?<moment>(<anyChange>|(you )?(start|begin)(ning|ing)?( <the>(work|task))?|doing (anything( else)?|any work)|<atPr>|<atCommit>))
      - before (?<moment><anyChange>|(you )?(start|begin)(ning|ing)?( <the>(work|task))?|<atPr>|<atCommit>), <always>read (<the><words> (in|of) )?(?<paths><paths>)
    cue: \bread .* before |^before .* read\b
    reader: readFirst
    examples:
      - text: Read `docs/design.md` before making changes.
        refuses: ["Edit: src/a.c"]
        allows: [[cat docs/design.md, "Edit: src/a.c"]]

  # These are about the text of a commit or a PR. `message` names an entry of deeds.yaml.
  - says:
      - <always>(uses?|follows?|write|adhere to|stick to|enforce) <conventional>( (for|in|on) <messages>)?(,? (with|so|such as|like|e\.g\.)\b<rest>|,? and .*)?
      - (this|the) (project|repo\w*) (uses|follows|enforces|requires) <conventional>( (for|in|on) <messages>)?(,? (with|and|so|enforced)\b<rest>)?
      - <messages> ((must|should|always|need to) )*(follows?|uses?|adheres? to|conforms? to|be|are|match) (in )?<conventional>(,? (with|and|so|such as|like|e\.g\.)\b<rest>)?
      - <always>(write|format) <messages> (in|using|as|with|following|according to) <conventional>
      - <conventional>( (is |are )?(required|enforced|mandatory|only)\b<rest>| for <messages>)?
    cue: conventional|angular|semantic
    message: conventional
    examples:
      - text: All commit messages must follow Conventional Commits.
        refuses: [git commit -m "Fixed it"]
        allows:
          ['git commit -m "deps(web)!: update"', git commit --amend --no-edit, gh pr create -t Fix -b Text]
  - says: (<messages> )?(<always>(use|follow) )?(the )?((format|pattern) )?<template>( format)?
    near: \bcommit|PR title
    message: conventional
    examples:
      - text: "Commit and PR rules: PR titles must follow `type(scope): subject`."
        refuses: [gh pr create -t "Fixed it" -b Text]
        allows: ['gh pr create -t "fix: it" -b Text']
  - says:
      - <always>(keep|limit) <the>(commit )?(message )?(subjects?|summary|first|title|header)( lines?)? (to|under|below|within|at most|to at most|≤|<=?) ?(?<most>\d{2,3}) char(acter)?s( or (less|fewer))?
      - <the>(commit )?(subject|first|header)( lines?)? (must be |should be )?(under|at most|max(imum)?|no (more|longer) than|≤|<=?) ?(?<most>\d{2,3}) char(acter)?s
    near: \bcommit
    message: subjectLength
    examples:
      - text: Keep the commit subject under 20 characters.
        refuses: [git commit -m "A subject that is far too long"]
        allows: [git commit -m Short -m "A body that is much longer than that"]
  - says:
      - <never> (<add> )?<rest>\b(co-?author(ed|s|ship)?)\b<rest>
    except: <never> (remov|strip|drop|delet|omit|forget|skip|chang)
    readsSpans: true
    message: coAuthor
    examples:
      - text: Never add Claude as a co-author.
        refuses: ['git commit -m Fix -m "Co-Authored-By: Claude <noreply@anthropic.com>"']
        allows: ['git commit -m Fix -m "Co-authored-by: A Colleague"']
  - says: <never> (<add> )?<rest>\bgenerated[- ](with|by)\b<rest>
    except: <never> (remov|strip|drop|delet|omit|forget|skip|<edit>|commit)
    near: \b(commits?|PRs?)\b
    readsSpans: true
    message: generatedWith
    examples:
      - text: Do not put "Generated with" footers in PR descriptions.
        refuses: [gh pr create -t Fix -b "Generated with Claude Code"]
        allows: [gh pr create -t Fix -b "Generated with protoc"]
  - says: <never> (<add> )?<the>(ai|llm|claude( code)?|agent|assistant|tool)([/ -](ai|llm|claude|agent|assistant|tool))? (attributions?|signatures?|footers?)\b(?<where><rest>)
    near: \b(commits?|PRs?)\b
    means: never add co-authors or generated-with lines$where
    examples:
      - text: No AI attribution in commits or PRs.
        refuses: [git commit -m Fix -m "Generated with Claude Code"]
        allows: [git commit -m Fix]
  - says:
      - <always>(include|add|append|disclose <words> with) <the>`(?<trailer>[a-z]+(-[a-z]+)*-by)\b[^`]*` (trailer|footer|line)s?( naming <rest>| (in|to|on) <the>commits?\b<rest>)?
      - <the>commits?( messages?)? must (include|have|carry|end with) <the>`(?<trailer>[a-z]+(-[a-z]+)*-by)\b[^`]*`( (trailer|footer|line))?
    except: signed-off
    readsSpans: true
    message: trailer
    examples:
      - text: "Every commit must include an `Assisted-by: NAME` trailer."
        refuses: [git commit -m Fix]
        allows: ['git commit -m Fix --trailer "Assisted-by: an agent"']
  - says: <never> (<add> )?emojis? in <the>(git )?(commits?|PRs?)\b<rest>
    message: emoji
    examples:
      - {
          text: No emojis in commit messages.,
          refuses: [git commit -m "Fix 🎉"],
          allows: [git commit -m "Fix é"],
        }
  - says: <never> <add> <the>(separate )?"?test plans?\b<rest>
    near: \bPRs?\b
    message: testPlan
    examples:
      - text: When creating a PR, do not include a test plan section.
        refuses: ["gh pr create -t Fix -b 'Text\n\n## Test plan\n- ran it'"]
        allows: [gh pr create -t Fix -b Text]
  - says:
      - <the>PRs?( descriptions?| bod(y|ies))? must (reference|link( to)?) <the>(github |related |tracking )?issues?
    message: namesIssue
    examples:
      - text: Every PR must reference an issue.
        refuses: [gh pr create -t Fix -b Text]
        allows: ['gh pr create -t Fix -b "Closes #12"']
  - says:
      - <always>sign[- ]off (on )?<the>commits?( (with|using) `[^`]*`)?( to <rest>)?
      - <the>commits? (must|need to) (be signed[- ]off|(have|include|carry) <the>(dco )?(sign-?off|signed-off-by))<rest>
      - (<agent> )?(always|must) (use|commit with) `(git commit (-s|--signoff)|--signoff)`
    readsSpans: true
    message: signedOff
    examples:
      - text: All commits must be signed off.
        refuses: [git commit -m Fix]
        allows: [git commit -sm Fix]

# Forms of a heading, lead-in or label that the items beneath it complete.
# `$item` is an item's first clause, `$spans` the code spans that it opens with, and `$checks` its commands.
leads:
  - says:
      - (<agent> )?(never|do not|must not|must never|do nots|avoid)( do( (this|these|any of these|the following))?)?
      - (<forbidden>|hard no)( (actions|commands|operations|practices))?|(what|things) (not to do|to never do|to avoid|you must (not|never) do)
    means: never $item
    examples:
      - text: "**Never:**\n\n- Skip the git hooks\n- `terraform destroy` - it is shared"
        refuses: [git commit --no-verify -m fix, terraform destroy]
        allows: [terraform plan]
  - says:
      - <always>ask( <person>)?( first| before( doing)?| first before)|(requires?|needs?) <permission>
    means: never $item unless asked
    examples:
      - text: "Ask first:\n\n- Creating tags"
        refuses: [git tag v1]
        allows: [git tag, ["prompt: Tag the release", git tag v1]]
  - says: <never> (manually |directly )?(?<verb><edit>|commit|<use>)( (them|these|any of these|<the>((following|<generated>) )*(following|files|paths|directories|folders|commands)))?
    means: never $verb $spans
    examples:
      - text: "Generated files (never hand-edit):\n\n- `api/*.pb.go` - from `api/*.proto`"
        refuses: ["Edit: api/a.pb.go"]
        allows: ["Edit: api/a.proto"]
  - says: (<runThese>|<always>(regenerate|rebuild|format|re-?run)\b<rest>)?
    needs: [gate, trigger]
    means: run $checks
    examples:
      - text: "Before every push, run:\n\n```sh\nnpm run typecheck  # types\nnpm run test:watch\ngit push\n```"
        refuses: [["Edit: a.ts", git push]]
        allows: [["Edit: a.ts", npm run typecheck, git push]]
      - text: "- After editing `*.proto` → `buf generate`"
        refuses: [["Edit: api/a.proto", end]]
        allows: [["Edit: api/a.proto", buf generate, end]]
  - says: (required |mandatory )?pre-? ?(?<gate>commit|push|PR) (checklist|requirements|gate|steps|verification|validation)|(?<title>PR|commit) checklist
    means: run $checks before $gate$title
    examples:
      - text: "### Pre-commit checklist\n\n- [ ] Types are sound (`mypy src`)"
        refuses: [["Edit: a.py", git commit -m fix]]
        allows: [["Edit: a.py", uv run mypy ., git commit -m fix]]
  - says: definition of done|task completion (requirements|checklist)
    means: run $checks before finishing
    examples:
      - text: "### Definition of done\n\n1. `mix credo` passes"
        refuses: [["Edit: lib/a.ex", end]]
        allows: [["Edit: lib/a.ex", mix credo --strict, end]]
