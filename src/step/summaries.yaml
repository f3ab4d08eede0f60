# The lines by which a program's output tells whether it passed. summaries.ts reads them.
#
#   runs      the commands that print these lines: a program, then leading arguments
#   checks    test, lint, format or build: the kind of task, such as `npm test`, that may run it too
#   passed    regular expressions for the start of a line. Any `failed` line outweighs them
#   eachPart  it prints a `passed` line for each package, so one proves nothing if the rest is cut off
#   unfinished  a line which shows that the output stops before the program did
#   examples  one output that passed and one that failed

# ---- Test runners

- runs: [pytest]
  checks: test
  passed: ['=* ?\d+ (passed|xfailed|xpassed)\b.* in \d[\d.]*( ?s|m)']
  failed:
    - '=* ?(\d+ \w+, )*\d+ (failed|errors?)\b.* in \d[\d.]*( ?s|m)'
    - '=* ?(no tests ran|\d+ deselected(, \d+ warnings?)?) in \d'
    - '(FAILED|ERROR) \S+\.py\b'
    - "(FAIL Required test coverage|ERROR: (Coverage failure|file or directory not found|usage: pytest))"
    - ImportError while loading conftest
  examples: ["==== 12 passed, 1 skipped in 0.39s ====", "1 failed, 11 passed in 0.41s"]
- runs: [unittest, manage.py test, django-admin test, nose2]
  checks: test
  passed: ['Ran [1-9]\d* tests? in .*\s+OK\b']
  failed: ['FAILED \((failures|errors|unexpected successes)=']
  examples: ["Ran 3 tests in 0.1s\n\nOK", "Ran 3 tests in 0.1s\n\nFAILED (failures=1)"]
- runs: [tox, nox]
  checks: test
  passed: ['congratulations :\)', "nox > Session .* was successful"]
  failed: ['evaluation failed :\(', 'nox > (Session .* failed|\* .*: failed)']
  examples: ["  congratulations :) (2.1 seconds)", "  evaluation failed :( (2.1 seconds)"]
- runs: [go test, gotestsum]
  checks: test
  eachPart: true
  unfinished: ['(o|ok(\s+\S*)?|ok\s+\S+\s+(\(?[a-z]*|[\d.]+)|\?[^\]\n]*|=== \w+.*)(?![^])']
  passed: ['ok\s+\S+\s+(\d[\d.]*s|\(cached\))', 'DONE \d+ tests(, \d+ skipped)? in ']
  failed:
    [
      'FAIL(\t| +\S+ +(\d[\d.]*s|\[)|$)',
      "--- FAIL: ",
      'DONE \d+ tests.* \d+ (failure|error)',
      "panic: test timed out",
    ]
  examples: ["ok  \texample.com/a\t0.2s", "ok  \texample.com/a\t0.2s\nFAIL\texample.com/b\t0.1s\nFAIL"]
- runs: [cargo test]
  checks: test
  eachPart: true
  passed: ['test result: ok\.']
  failed: ["test result: FAILED", 'error: (test failed|doctest failed|\d+ targets? failed)']
  examples: ["test result: ok. 3 passed; 0 failed", "test result: FAILED. 2 passed; 1 failed"]
- runs: [cargo nextest]
  checks: test
  passed: ['Summary \[.*\] +\d+ tests? run: \d+ passed']
  failed: ['Summary \[.*\] .* \d+ (failed|timed out)', "error: test run failed"]
  examples: ["Summary [ 0.2s] 4 tests run: 4 passed", "Summary [ 0.2s] 4 tests run: 3 passed, 1 failed"]
- runs: [vitest]
  checks: test
  passed: ['(Test Files|Tests) +\d+ passed\b.*\(\d+\)']
  failed:
    - '(Test Files|Tests|Snapshots) +\d+ failed\b'
    - '(Type )?Errors +\d+ (error|failed)'
    - "⎯+ (Failed (Tests|Suites)|Unhandled Errors|Startup Error)"
    - No test files found, exiting with code 1
    - "ERROR: Coverage for .* does not meet"
  examples: ["Test Files  3 passed (3)\n     Tests  43 passed (43)", "Tests  1 failed | 42 passed (43)"]
- runs: [jest, react-scripts test]
  checks: test
  passed: ['Tests: +(\d+ (skipped|todo), )*\d+ passed, \d+ total']
  failed:
    [
      '(Test Suites|Tests|Snapshots): +\d+ failed',
      "Jest: .*coverage threshold",
      "No tests found, exiting with code 1",
    ]
  examples:
    ["Tests:       4 passed, 4 total", "Test Suites: 1 failed, 1 total\nTests:       4 passed, 4 total"]
- runs: [mocha, hardhat test]
  checks: test
  passed: ['\d+ passing \(\d+m?s?\)\s*(\d+ pending\s*)?(?![^]*\d failing)']
  failed: ['\d+ failing$']
  examples: ["  4 passing (12ms)", "  3 passing (12ms)\n  1 failing"]
- runs: [bun test]
  checks: test
  passed: ["0 fail$"]
  failed: ['[1-9]\d* (fail|errors?)$', '\(fail\) ']
  examples: [" 52 pass\n 0 fail\nRan 52 tests across 4 files.", " 51 pass\n 1 fail"]
- runs: [node --test, tsx --test]
  checks: test
  passed: ["[ℹ#] fail 0$"]
  failed: ["[ℹ#] (fail|cancelled) [1-9]", "✖ failing tests:"]
  examples: ["ℹ pass 4\nℹ fail 0", "# pass 3\n# fail 1"]
- runs: [deno test]
  checks: test
  passed: ['ok \| \d+ passed']
  failed: ['FAILED \| \d+ passed', "error: Test failed"]
  examples: ["ok | 4 passed | 0 failed (9ms)", "FAILED | 3 passed | 1 failed (9ms)"]
- runs: [playwright test]
  checks: test
  passed: ['\d+ passed \([\d.]+m?[smh]\)$']
  failed: ['\d+ (failed|interrupted)$']
  examples: ["  4 passed (3.1s)", "  1 failed\n    a.spec.ts:3:1 › loads\n  3 passed (3.1s)"]
- runs: [cypress run]
  checks: test
  passed: ["✔ +All specs passed!"]
  failed: ['✖ +\d+ of \d+ failed']
  examples: ["✔  All specs passed!  00:02", "✖  1 of 2 failed (50%)"]
- runs: [rspec]
  checks: test
  passed: ['\d+ examples?, 0 failures(, \d+ pending)?$']
  failed: ['\d+ examples?, ([1-9]\d* failures?|.* occurred outside)', "Failed examples:"]
  examples: ["4 examples, 0 failures", "4 examples, 1 failure"]
- runs: [rails test]
  checks: test
  passed: ['\d+ (runs|tests), \d+ assertions, 0 failures, 0 errors']
  failed: ['\d+ (runs|tests), \d+ assertions, ([1-9]\d* failures|0 failures, [1-9])']
  examples:
    ["4 runs, 9 assertions, 0 failures, 0 errors, 0 skips", "4 runs, 9 assertions, 0 failures, 1 errors"]
- runs: [mix test, bats]
  checks: test
  passed: ['(\d+ (doctests?|propert(y|ies)), )*\d+ tests?, 0 failures']
  failed:
    [
      '(\d+ (doctests?|propert(y|ies)), )*\d+ tests?, ([1-9]\d* failures?|.*\d invalid)',
      'not ok \d+ (?!.*# TODO)',
    ]
  examples: ["14 doctests, 76 tests, 0 failures", "5 tests, 4 failures"]
- runs: [phpunit, pest, artisan test]
  checks: test
  passed: ['OK( \(\d+ tests?|, but )', 'Tests: +(\d+ \w+, )*\d+ passed \(\d+ assertions?\)']
  failed: ["(FAILURES|ERRORS)!$", 'Tests: +(\d+ \w+, )*\d+ failed']
  examples: ["OK (4 tests, 9 assertions)", "FAILURES!\nTests: 4, Assertions: 9, Failures: 1."]
# It speaks the system's language, so its total is known by its shape.
- runs: [dotnet test]
  checks: test
  eachPart: true
  passed:
    [
      '[^\d\n]+! +[-–] [^:\n]+: +0(, [^:\n]+: +\d+){3},',
      'Test Run Successful\.',
      'Test summary: total: \d+, failed: 0,',
    ]
  failed:
    [
      '[^\d\n]+! +[-–] [^:\n]+: +[1-9]\d*(, [^:\n]+: +\d+){3},',
      'Test Run (Failed|Aborted)\.',
      'Test summary: total: \d+, failed: [1-9]',
    ]
  examples:
    [
      "Passed!  - Failed: 0, Passed: 12, Skipped: 0, Total: 12, Duration: 1 s",
      "Failed!  - Failed: 1, Passed: 11, Skipped: 0, Total: 12, Duration: 1 s",
    ]
- runs: [swift test, xcodebuild]
  checks: test
  passed:
    [
      '\*\* TEST SUCCEEDED',
      "Test Suite '(All|Selected) tests' passed",
      '. +Test run with \d+ tests? .*passed',
    ]
  failed: ['\*\* TEST FAILED', "Test Suite '.*' failed", '. +Test run with \d+ tests? .*failed']
  examples: ["** TEST SUCCEEDED **", "Test Suite 'All tests' failed at 2026-01-01"]
- runs: [ctest]
  checks: test
  passed: ["100% tests passed"]
  failed: ['\d+% tests passed, [1-9]', "Errors while running CTest"]
  examples: ["100% tests passed, 0 tests failed out of 4", "75% tests passed, 1 tests failed out of 4"]
- runs: [flutter test, dart test]
  checks: test
  passed: ['.*\+\d+( ~\d+)?: All tests passed!']
  failed: ['.* -\d+: Some tests failed\.']
  examples: ["00:02 +4: All tests passed!", "00:02 +3 -1: Some tests failed."]
- runs: [bazel test, bazelisk test]
  checks: test
  passed: ['Executed \d+ out of \d+ tests?: \d+ tests? pass(es)?\.']
  failed: ['Executed \d+ out of \d+ tests?: .*\bfails?\b', "(ERROR|FAILED): Build did NOT complete"]
  examples:
    [
      "Executed 2 out of 2 tests: 2 tests pass.",
      "Executed 2 out of 2 tests: 1 test passes and 1 fails locally.",
    ]
- runs: [mvn, mvnw, gradle, gradlew, sbt]
  checks: test
  passed: ['(\[INFO\] )?BUILD SUCCESS(FUL in |$)', '\[success\] Total time']
  failed:
    [
      '(\[(INFO|ERROR)\] )?BUILD FAIL(URE$|ED in )',
      '\[ERROR\] (Failed to execute goal|-> \[Help 1\]|\[Help 1\] )',
      '\[error\] Total time',
    ]
  examples: ["[INFO] BUILD SUCCESS", "BUILD FAILED in 4s"]

# ---- Linters and type checkers

- runs: [golangci-lint]
  checks: lint
  passed: ['0 issues\.$']
  failed: ['[1-9]\d* issues:$', '\S+\.go:\d+(:\d+)?: .*\([a-z\d]+\)$', 'level=error msg="Running error']
  examples: ["0 issues.", "2 issues:\n* errcheck: 2"]
- runs: [eslint, next lint]
  checks: lint
  passed: ['✖ \d+ problems? \(0 errors', "✔ No ESLint warnings or errors"]
  failed: ['✖ \d+ problems? \([1-9]', "ESLint found too many warnings", "Oops! Something went wrong"]
  examples: ["✖ 2 problems (0 errors, 2 warnings)", "✖ 1 problem (1 error, 0 warnings)"]
- runs: [oxlint]
  checks: lint
  passed: ['Found 0 warnings and 0 errors\.']
  failed: ['Found \d+ warnings? and [1-9]\d* errors?\.']
  examples: ["Found 0 warnings and 0 errors.", "Found 0 warnings and 2 errors."]
- runs: [biome]
  checks: lint
  passed: ['Checked \d+ files? in .*(No fixes applied|Fixed \d+ files?)\.(?!\s*Found \d+ error)']
  failed: ['Checked \d+ files? in .*\s+Found \d+ errors?\.', "× Some (errors|warnings) were emitted"]
  examples:
    [
      "Checked 61 files in 71ms. No fixes applied.",
      "Checked 6 files in 9ms. No fixes applied.\nFound 2 errors.",
    ]
- runs: [prettier]
  checks: format
  passed: ["All matched files use Prettier code style!"]
  failed: ['\[warn\] Code style issues found']
  examples: ["All matched files use Prettier code style!", "[warn] Code style issues found in 2 files."]
- runs: [ruff check]
  checks: lint
  passed: ["All checks passed!", 'Found \d+ errors? \(\d+ fixed, 0 remaining\)']
  failed: ['Found [1-9]\d* errors?(\.$| \(\d+ fixed, [1-9])']
  examples: ["All checks passed!", "Found 3 errors."]
- runs: [ruff format, black]
  checks: format
  passed: ['\d+ files? (already formatted|reformatted|(would be )?left unchanged)']
  failed: ['\d+ files? would (be reformatted|fail to reformat)']
  examples: ["4 files already formatted", "1 file would be reformatted, 3 files already formatted"]
- runs: [mypy]
  checks: lint
  passed: ["Success: no issues found"]
  failed: ['Found \d+ errors? in \d+ files? \(']
  examples: ["Success: no issues found in 4 source files", "Found 1 error in 1 file (checked 4 source files)"]
- runs: [pyright, basedpyright]
  checks: lint
  passed: ['0 errors, \d+ warnings?, \d+ (information|note)']
  failed: ['[1-9]\d* errors?, \d+ warnings?, \d+ (information|note)']
  examples: ["0 errors, 0 warnings, 0 informations", "2 errors, 0 warnings, 0 informations"]
- runs: [rubocop]
  checks: lint
  passed: ['\d+ files? inspected, no offenses detected']
  failed: ['\d+ files? inspected, \d+ offenses? detected(?!.* corrected)']
  examples: ["4 files inspected, no offenses detected", "4 files inspected, 2 offenses detected"]
- runs: [phpstan]
  checks: lint
  passed: ['\[OK\] No errors']
  failed: ['\[ERROR\] Found \d+ errors?']
  examples: [" [OK] No errors", " [ERROR] Found 2 errors"]
- runs: [mix credo]
  checks: lint
  passed: ['\d+ mods/funs, found no issues']
  failed: ['\d+ mods/funs, found \d']
  examples: ["90 mods/funs, found no issues.", "90 mods/funs, found 2 warnings."]
- runs: [markdownlint-cli2]
  checks: lint
  passed: ['Summary: 0 error\(s\)']
  failed: ['Summary: [1-9]\d* error\(s\)']
  examples: ["Summary: 0 error(s)", "Summary: 2 error(s)"]
# It goes on after a failure and prints no total, so `| tail` may hide one.
- runs: [pre-commit, prek]
  checks: lint
  failed: ['\S.*\.{3}Failed$', "- (exit code: [1-9]|files were modified by this hook)"]
  examples: [null, "ruff.......Failed\n- hook id: ruff"]

# ---- Compilers. Most say nothing when they pass.

- runs: [tsc, vue-tsc, tsgo]
  checks: build
  passed: ['Found 0 errors\.']
  failed: ['.*\berror TS\d+: ', 'Found \d+ errors? in (the same file|\S+:\d+$|\d+ files\.)']
  examples: ["Found 0 errors.", "src/a.ts(7,2): error TS2345: Argument of type"]
- runs: [go build, go vet, go test, go install, gotestsum]
  checks: build
  failed: ['(vet: )?\S+\.go:\d+:\d+: (?!.*\([a-z\d]+\)$)']
  examples: [null, "# example.com/a\n./a.go:4:2: undefined: b"]
- runs: [cargo build, cargo check, cargo clippy]
  checks: build
  passed: ['Finished .*target\(s\) in ']
  examples: ["    Finished `dev` profile [unoptimized] target(s) in 7.55s", null]
- runs: [cargo]
  checks: build
  failed: ['error(\[E\d+\]: |: could not compile )']
  examples: [null, "error: could not compile `a` (lib) due to 1 previous error"]
- runs: [dotnet build, msbuild]
  checks: build
  passed: ["Build succeeded", '0 Error\(s\)']
  examples: ["Build succeeded.\n    0 Error(s)", null]
- runs: [dotnet, msbuild]
  checks: build
  failed: ['Build (FAILED\.|failed with \d+ error)', '[1-9]\d* Error\(s\)', '.*: error (CS|MSB)\d+: ']
  examples: [null, "Build FAILED.\n    2 Error(s)"]
- runs: [swift build, xcodebuild]
  checks: build
  passed: ["(Compiling .* )?Build complete!", '\*\* BUILD SUCCEEDED']
  failed: ['\*\* BUILD FAILED', '.*\.swift:\d+:\d+: error: ']
  examples: ["Build complete! (3.2s)", "** BUILD FAILED **"]
- runs: [vite build]
  checks: build
  passed: ['✓ built in \d']
  failed: ["error during build:", "[x✗] Build failed in "]
  examples: ["✓ built in 1.2s", "error during build:"]
- runs: [next build]
  checks: build
  passed: ['[○ƒ●λ] +\((Static|Dynamic|SSG|Server)\) ']
  failed:
    [
      'Failed to compile\.',
      "> Build (error occurred|failed)",
      'Next\.js build worker exited with code: [1-9]',
    ]
  examples: ["○  (Static)  prerendered as static content", "Failed to compile."]
- runs: [gcc, g++, cc, c++, clang, clang++, ninja, cmake --build]
  checks: build
  failed: ['\S+\.(c|cc|cpp|cxx|h|hpp):\d+:\d+: (fatal )?error: ', "ninja: build stopped", "collect2: error"]
  examples: [null, "a.c:3:1: error: expected ';'"]
- runs: [turbo]
  checks: any
  passed: ['Tasks: +(?<done>[1-9]\d*) successful, \k<done> total']
  failed: ["ERROR +run failed: command +exited", 'Failed: +\S+#']
  examples: [" Tasks:    4 successful, 4 total", " Tasks:    3 successful, 4 total\nFailed:    web#build"]

# ---- git, whose hooks run such checks

- runs: [git commit]
  passed: ['\[\S+( HEAD| \(root-commit\))? [\da-f]{7,}\] ']
  failed:
    - "husky - (pre-commit|commit-msg) (script failed|hook exited)"
    - '\S.*\.{3}Failed$(?![^]*^\[\S+ [\da-f]{7,}\] )'
    - "(nothing to commit|no changes added to commit|Aborting commit|fatal: failed to write commit object)(?![^]*^\\[\\S+ [\\da-f]{7,}\\] )"
  examples: ["[main 5894003] Add a guide", "husky - pre-commit script failed (code 1)"]
- runs: [git push]
  passed:
    [
      '(\+ )?[\da-f]{7,}\.{2,3}[\da-f]{7,} +\S+ -> ',
      '\* \[new (branch|tag)\] +\S+ -> (?!origin/)',
      "Everything up-to-date",
    ]
  failed:
    [
      "error: failed to push some refs",
      '! \[(remote )?rejected\]',
      "husky - pre-push (script failed|hook exited)",
    ]
  examples: ["   1a2b3c4..5d6e7f8  topic -> topic", "error: failed to push some refs to 'origin'"]

# ---- Programs that run a project's tasks. They print the lines above too, and these of their own.

- runs: [npm, pnpm, yarn, bun, deno task, composer]
  runsTasks: true
  failed:
    - "npm (ERR!|error) (code|Lifecycle|Missing script|command failed|Test failed)"
    - (ELIFECYCLE|ERR_PNPM_\w+)\s
    - 'error Command (failed with exit code|".*" not found)'
    - 'error: (script ".*" exited with code|Script not found)'
    - Script .* returned with error code
  examples: [null, " ELIFECYCLE  Test failed. See above for more details."]
- runs: [yarn]
  runsTasks: true
  passed: ['(✨ +)?Done in \d[\d.]*s\.$']
  examples: [Done in 1.93s., null]
- runs: [make, gmake]
  runsTasks: true
  failed: ['g?make(\[\d+\])?: \*\*\* (?!.*\(ignored\))']
  examples: [null, "make: *** [Makefile:4: test] Error 1"]
- runs: [just, task, mise, rake, nx, poe, invoke, hatch]
  runsTasks: true
  failed:
    - "error: [Rr]ecipe .* failed"
    - "task: Failed to run task"
    - "(mise )?ERROR (task failed|no task )"
    - rake aborted!
    - NX +Running targets? .* failed
  examples: [null, "[lint:go] ERROR task failed"]
