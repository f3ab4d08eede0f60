import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parseLines, repository, sandbox } from "../support/sandbox.js";

/** Each line is a list, and what the real agent answered to steps under it. /home/dev stands for the home folder. */
const OBSERVED = parseLines(
  fs.readFileSync(path.join(repository, "test/fixtures/permissions.jsonl"), "utf8"),
);

const check = (box, ...args) => JSON.parse(box.run(["check", "--permissions", "--json", ...args]).stdout);

test("gives the answers that the real agents gave", { timeout: 180_000 }, () => {
  const box = sandbox();
  const atHome = (text) => text.replaceAll("/home/dev", box.home);
  for (const { agent, list, ...answers } of OBSERVED) {
    const file = box.write(
      agent === "codex" ? "try.rules" : "try.json",
      atHome(typeof list === "string" ? list : JSON.stringify(list)),
    );
    const expected = Object.entries(answers).flatMap(([answer, steps]) =>
      steps.map((step) => [step, answer]),
    );
    const { steps } = check(box, "--rules", file, "--", ...expected.map(([step]) => atHome(step)));
    expect.soft(expected.filter(([, answer], index) => steps[index].answer !== answer)).toEqual([]);
  }
});

test("says which entry decided, what lacks one, and what no entry can free", () => {
  const box = sandbox();
  box.write(".claude/settings.json", { permissions: { allow: ["Bash(git add:*)"], deny: ["Read(.env)"] } });
  const { stdout, status } = box.run([
    "check",
    "--permissions",
    "git add . && zip a",
    "cat .env",
    "cd web && git add .",
    "ls",
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /\(ask\)[^]*No entry allows zip a[^]*\(deny\)[^]*deny: Read\(.env\)[^]*cd together with git[^]*needs no entry/,
  );
  expect(box.run(["check", "--permissions", "git add ."]).status).toBe(0);
  expect(box.run(["check", "--permissions", "end"]).status).toBe(2);
});

test("runs the Starlark that Codex's rule files use", () => {
  const box = sandbox();
  box.write(
    ".codex/rules/a.rules",
    `TOOLS = ["pnpm", "yarn"]  # a comment with a ( in it
def forbid(words, why = "No"):
    """Blocks a command."""
    prefix_rule(words.split(), "forbidden", justification = why)
for tool in TOOLS:
    for task, decision in [("test", "allow"), ("add", "prompt")]:
        prefix_rule(pattern = [tool] + [task], decision = decision)
    forbid(f"{tool} publish")
[prefix_rule(["make", name]) for name in "a b".split(" ")]
`,
  );
  const result = check(box, "yarn test", "pnpm add x", "pnpm publish", "make b", "make c");
  expect([result.agent, result.files[0].problem]).toEqual(["codex", undefined]);
  expect(result.steps.map(({ answer }) => answer)).toEqual(["pass", "ask", "deny", "pass", "ask"]);
});

test.each([
  ['prefix_rule(["a"])\nprefix_rule(["b"], decision="deny")', "ask", "on line 2, `decision` must be"],
  ['prefix_rule(["a"])\nprefix_rule(["b"], match=["c"])', "ask", "example fails"],
  ['prefix_rule(["a"])\nif True:\n    prefix_rule(["b"])', "pass", "hindcast cannot read `if` on line 2"],
  ['prefix_rule(["a"])\ndef f():\n    f()\nf()', "pass", "deep nesting"],
  [`prefix_rule(["a"])\nx = ["a"]\n${"x = x + x\n".repeat(40)}`, "pass", "so many steps"],
])("a rule file with a problem says so: %#", (text, answer, problem) => {
  const box = sandbox();
  expect(check(box, "--rules", box.write("try.rules", text), "a")).toMatchObject({
    steps: [{ answer }],
    files: [{ problem: expect.stringContaining(problem) }],
  });
});

test("a line that is made to be slow is answered at once", () => {
  const lines = [
    "{".repeat(50_000),
    `a "${"\n".repeat(50_000)}"`,
    `git branch ${"-a".repeat(200)} b`,
    `${"(".repeat(3000)}a${")".repeat(3000)}`,
    `${"timeout 5 ".repeat(2000)}a`,
  ];
  expect(check(sandbox(), "--", ...lines).steps.map(({ answer }) => answer)).toEqual(lines.map(() => "ask"));
});
