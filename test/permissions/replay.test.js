import path from "node:path";
import { expect, test } from "vitest";
import { prompt, shell } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { imported } from "../suggest/histories.js";

const SETTINGS = ".claude/settings.json";
const TOKEN = `ghp_${"aB3dE6gH9".repeat(4)}`;

function withCalls(lines, permissions) {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran(...lines));
  box.write(SETTINGS, { permissions });
  return box;
}

const verdicts = ({ entries }) => entries.map(({ entry, calls, advice }) => `${entry} ${calls} ${advice}`);

test("gives each entry the calls that it decided, and its advice", () => {
  const lines = [
    "git add -A && npm test",
    "git push -f",
    "git status",
    "npm test",
    "npm run db:migrate",
    "terraform apply",
  ];
  const box = withCalls(
    [
      ...lines,
      "python3 a.py",
      "cat .env",
      "tsc && zip a",
      "(npm test)",
      `deploy --token ${TOKEN}`,
      "npm install",
    ],
    {
      allow: [
        "git status",
        "git *",
        "npm test:*",
        "npm test *",
        "npm run db:*",
        "cargo build:*",
        "terraform plan:*",
        "python3:*",
        "cat:*",
        "tsc",
        `deploy --token ${TOKEN}`,
        "export TOKEN=*",
      ]
        .map((command) => `Bash(${command})`)
        .concat("Write(src/**)", "Read(/home/me/x)", "bash(ls)", "Edit(src/**)", "Edit(src/a/*.ts)"),
      ask: ["Bash(npm install:*)"],
      deny: ["Bash(terraform:*)", "Bash(sudo:*)"],
    },
  );
  const result = box.json("replay", "--permissions");
  expect(result).toMatchObject({ calls: 12, allowed: 7, asked: 4, denied: 1, unavoidable: 2 });
  expect(verdicts(result)).toEqual([
    "Bash(git status) 0 shadowed",
    "Bash(git *) 3 too-wide",
    "Bash(npm test:*) 2 keep",
    "Bash(npm test *) 0 shadowed",
    "Bash(npm run db:*) 0 malformed",
    "Bash(cargo build:*) 0 unused",
    "Bash(terraform plan:*) 0 shadowed",
    "Bash(python3:*) 1 too-wide",
    // Claude Code runs `cat .env` without this entry too.
    "Bash(cat:*) 1 keep",
    // Its only line was asked about for another command.
    "Bash(tsc) 0 keep",
    expect.stringMatching(/^Bash\(deploy --token REDACTED_\w+\) 1 holds-secret$/),
    "Bash(export TOKEN=*) 0 unused",
    "Write(src/**) 0 malformed",
    "Read(/home/me/x) 0 malformed",
    "bash(ls) 0 malformed",
    "Edit(src/**) 0 unused",
    "Edit(src/a/*.ts) 0 shadowed",
    "Bash(npm install:*) 1 keep",
    "Bash(terraform:*) 1 keep",
    "Bash(sudo:*) 0 unused",
  ]);
  expect(result.entries[1]).toMatchObject({
    reason: expect.stringContaining("no-force-push"),
    examples: [{ text: "git push -f" }],
  });
  const { stdout } = box.run(["replay", "--permissions"]);
  expect(stdout).toMatch(
    /an estimate[^]*Holds a secret: 1[^]*Too wide: 2[^]*npm run db:migrate[^]*a group in parentheses/,
  );
  expect(stdout + JSON.stringify(result)).not.toContain(TOKEN);
});

test("only the entry for the part that a rule is against is too wide", () => {
  const box = withCalls(["npm test && git add . && git push -f"], {
    allow: ["Bash(npm test:*)", "Bash(git add:*)", "Bash(git push:*)"],
  });
  expect(box.json("replay", "--permissions").entries.map(({ advice }) => advice)).toEqual([
    "keep",
    "keep",
    "too-wide",
  ]);
});

test("pools the user's and the project's files, of which a flawed one counts for nothing", () => {
  const box = withCalls(["npm test", "make", "sudo ls"], { allow: ["Bash(make)"] });
  box.write(path.join(box.home, SETTINGS), '\uFEFF{\r\n"permissions": {"allow": ["Bash(npm test)"]}\r\n}');
  for (const [text, cause] of [
    ['{"permissions": {"deny": ["Bash(sudo:*)",]}}', "trailing commas"],
    ['{"permissions": {"deny": ["Bash(sudo:*)"], "ask": "Bash"}}', "`permissions.ask` is not a list"],
  ]) {
    box.write(".claude/settings.local.json", text);
    const result = box.json("replay", "--permissions");
    expect(result).toMatchObject({
      allowed: 2,
      asked: 1,
      denied: 0,
      files: [{}, {}, { problem: expect.stringContaining(cause) }],
    });
    expect(verdicts(result)).toEqual([
      "Bash(npm test) 1 keep",
      "Bash(make) 1 keep",
      "Bash(sudo:*) 0 malformed",
    ]);
  }
});

test("--rules tries a list in place of the project's, and says what changes", () => {
  const box = withCalls(["npm test", "make", "git push"], { allow: ["Bash(make)"] });
  box.write("next.json", { permissions: { allow: ["Bash(npm test)"], deny: ["Bash(git push *)"] } });
  const changed = (text) => ({ calls: 1, examples: [{ text }] });
  expect(box.json("replay", "--permissions", "--rules", "next.json").changes).toMatchObject({
    newlyAllowed: changed("npm test"),
    newlyAsked: changed("make"),
    newlyDenied: changed("git push"),
  });
  for (const flags of [["--rules", "missing.json"], ["--rules", "hindcast.yaml"], ["--watch"]])
    expect(box.run(["replay", "--permissions", ...flags]).status).toBe(2);
});

test("Codex asks only about what leaves its sandbox, or what a rule names", () => {
  const leaving = ["npm test", "npm test 2>&1", "make"].map((line) => shell(line, { escalated: true }));
  const box = imported([
    {
      agent: "codex",
      steps: [prompt("Go."), shell("make"), shell("git push"), shell("npm publish"), ...leaving],
    },
  ]);
  const rules = [
    'prefix_rule(["npm", "test"])',
    'prefix_rule(["npm", "test", "--ci"])',
    'prefix_rule(["git", "push"], "prompt")',
    'prefix_rule(["npm", "publish"], "forbidden")',
    'prefix_rule(["make", "test-*"])',
    `prefix_rule(["curl", "-H", "Authorization: Bearer ${TOKEN}"])`,
  ];
  box.write(".codex/rules/team.rules", rules.join("\r\n"));
  const result = box.json("replay", "--permissions");
  expect(result).toMatchObject({
    allowed: 2,
    asked: 3,
    denied: 1,
    unavoidable: 2,
    lacking: [{ name: "make", calls: 1 }],
  });
  expect(result.entries.map(({ advice }) => advice)).toEqual([
    "keep",
    "shadowed",
    "keep",
    "keep",
    "malformed",
    "holds-secret",
  ]);
  expect(JSON.stringify(result)).not.toContain(TOKEN);
});

test("without a history, the entries are still read for flaws", () => {
  const box = sandbox();
  box.write(SETTINGS, { permissions: { allow: ["Bash(make)", "Write(a)"] } });
  expect(verdicts(box.json("replay", "--permissions"))).toEqual([
    "Bash(make) 0 keep",
    "Write(a) 0 malformed",
  ]);
});
