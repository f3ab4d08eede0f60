import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { repository, sandbox } from "../support/sandbox.js";

const { forms, leads } = parse(
  fs.readFileSync(path.join(repository, "src/suggest/instructions/forms.yaml"), "utf8"),
);

/** Gives each text a file of its own, and returns the rules and unread sentences of each. */
function readEach(box, texts) {
  const nameOf = (index) => `.claude/rules/${String(index).padStart(3, "0")}.md`;
  texts.forEach((text, index) => box.write(nameOf(index), `${text}\n`));
  const { suggestions, unread } = box.json("suggest", "--instructions");
  return texts.map((_, index) => ({
    rules: suggestions.map(({ rule }) => rule).filter(({ from }) => from.startsWith(nameOf(index))),
    unread: unread.filter(({ from }) => from.startsWith(nameOf(index))),
  }));
}

test("every form has examples, and the rules that they give refuse and allow what the table says", () => {
  expect([...forms, ...leads].filter(({ examples }) => !examples?.length)).toEqual([]);
  const examples = [...forms, ...leads].flatMap((form) => form.examples);
  const box = sandbox();
  const read = readEach(
    box,
    examples.map(({ text }) => text),
  );
  expect(examples.filter((_, index) => read[index].rules.length === 0).map(({ text }) => text)).toEqual([]);

  const clauseOf = ({ match, except, after, requires, finally: owed }) => ({
    match,
    except,
    after,
    requires,
    finally: owed,
  });
  const rules = examples.map(({ refuses, allows }, index) => ({
    id: read[index].rules[0].id,
    also: read[index].rules.map(clauseOf),
    examples: { refuses, allows },
  }));
  box.write("examples.yaml", { rules });
  expect(box.json("rules", "test", "--rules", "examples.yaml").failures).toEqual([]);
});

const UNREAD = [
  "Do not use `gh api` to watch CI jobs.",
  "Do not use `git stash` on shared checkouts.",
  "Never run `git rebase` unless the branch is yours alone.",
  "Never run `docker compose down`. The exception is a broken database.",
  "If the PR is open, do not rebase.",
  "Hook scripts must be quick and never run `git show`.",
  "Never use `rm -rf` in scripts.",
  "Do not run `pytest`; the full suite is slow.",
  "Never change the version in `package.json`.",
  "Never commit secrets in `config.py`.",
  "Run `make e2e` before committing when practical.",
  "Run `make docs` after schema changes.",
  "Never commit or share secrets.",
  "## Releasing\n\nNever run `npm publish`.",
  "## Frontend\n\nRun `make check` before committing.",
  "When the cache is stale:\n\n- Never run `cargo clean`.",
  "Before committing, run one of these:\n\n```sh\nmake test\nmake test-fast\n```",
  "Before committing:\n\n```sh\nmake lint\nmake vet\n# or, all at once\nmake check\n```",
];

const NO_DIRECTIVE = [
  "Never use `any` or `console.log`.",
  "Do not use `import anthropic` outside the harness.",
  "## Commands\n\n```sh\nmake lint  # lint\nmake test  # test\n```",
  "Recent history uses short subjects, sometimes with prefixes such as `feat:`.",
  "## Common mistakes\n\n- Use npm instead of pnpm",
  "## Example\n\nNever run `make deploy`.",
  "<!-- Never run `make deploy`. -->",
  "```md\nNever run `make deploy`.\n```",
  "Rebase onto `main` and push with `--force-with-lease`.",
];

test("a directive with a condition is unread, and other text gives no rule", () => {
  const texts = [...UNREAD, ...NO_DIRECTIVE];
  const read = readEach(sandbox(), texts);
  expect(texts.filter((_, index) => read[index].rules.length > 0)).toEqual([]);
  expect(UNREAD.filter((_, index) => read[index].unread.length === 0)).toEqual([]);
  expect(read[UNREAD.length].unread).toEqual([]);
});
