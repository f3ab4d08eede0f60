import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { fetch, prompt, shell, tool } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { imported } from "./histories.js";

/** Six sessions that each make these calls. A string is a shell line. */
function repeating(calls, agent = "claude") {
  const steps = [prompt("Go on."), ...calls.map((call) => (typeof call === "string" ? shell(call) : call))];
  return Array.from({ length: 6 }, () => ({ agent, steps }));
}

const permissionsOf = (box) => box.json("suggest", "--permissions").permissions[0];
const entriesOf = (box) =>
  permissionsOf(box)
    .entries.map(({ entry }) => entry)
    .sort();

test("writes entries in Claude Code's syntax, with a prefix only where anything may follow", () => {
  const box = imported(
    repeating([
      "npm run test -- a.js 2>&1 | tail -5",
      "gh pr view 7",
      "make check",
      "mise run lint",
      "./scripts/smoke.sh",
      "cargo fmt --all",
      tool("mcp__tracker__get_issue", {}),
      fetch("https://docs.example.org/a"),
    ]),
  );
  expect(entriesOf(box)).toEqual([
    "Bash(./scripts/smoke.sh)",
    "Bash(cargo fmt --all)",
    "Bash(gh pr view *)",
    "Bash(make check)",
    "Bash(mise run lint)",
    "Bash(npm run test *)",
    "WebFetch(domain:docs.example.org)",
    "mcp__tracker__get_issue",
  ]);
  const { snippet, promptsSaved, promptsRecorded } = permissionsOf(box);
  expect(JSON.parse(snippet).permissions.allow).toHaveLength(8);
  expect([promptsSaved, promptsRecorded]).toEqual([48, false]);
  expect(box.run(["suggest", "--permissions"]).stdout).toContain(snippet);
  expect(fs.readdirSync(box.app)).toEqual([".git"]);
});

test("never offers an interpreter, a wrapper, or a command that changes things or shows secrets", () => {
  const lines = `python3 -m pytest; python3 check.py; node test.js; bash test.sh; sh -c ls; npx vitest run; uv run pytest
    sudo make check; env CI=1 npm test; CI=1 npm test; timeout 9 npm test; xargs ls; go run ./lint; cargo run; bun test.ts
    docker run img test; docker exec web ls; ssh host ls; awk 1 a; perl t.pl; mise exec -- go test; kubectl exec web -- ls
    git push; git commit -m x; git checkout topic; git stash list; rm -rf build; npm install; npm version patch; make deploy
    make check release; curl https://example.org; gh auth status; gh pr merge 7; npm audit fix --force; sed -i s/a/b/ x`;
  const tools = ["create_issue", "run_sql", "get_secret", "list_and_delete"].map((name) =>
    tool(`mcp__x__${name}`, {}),
  );
  expect(entriesOf(imported(repeating([...lines.split(/[;\n]\s*/), ...tools])))).toEqual([]);
});

test("offers nothing that was ever rejected, however it was spelled, nor what is rare", () => {
  const once = {
    steps: [shell("cd web && timeout 60 npm run test", { rejected: true }), shell("gh run list")],
  };
  const box = imported([once, ...repeating(["npm test", "gh pr list"])]);
  expect(entriesOf(box)).toEqual(["Bash(gh pr list *)"]);
  expect(permissionsOf(box).leftOut).toMatchObject([
    { name: "npm test", reason: expect.stringContaining("rejected") },
  ]);
});

test("offers no entry that reaches what a rule in force would refuse", () => {
  const rules = `rules:
  - { id: a, match: { run: npm test --update-snapshots } }
  - { id: b, match: { run: make smoke, branch: main } }
  - { id: c, match: { run: zorp, args: "live*" } }
  - { id: d, match: { tool: mcp__x__get_user } }
  - { id: e, match: { host: "*.example.org" }, after: { reads: .env } }
  - { id: f, match: { tool: "*" }, limit: { calls: 500 } }
`;
  const calls = [
    "npm test",
    "make smoke",
    "zorp status",
    "gh pr list",
    tool("mcp__x__get_user", {}),
    fetch("https://a.example.org/"),
  ];
  expect(entriesOf(imported(repeating(calls), { rules }))).toEqual([
    "Bash(gh pr list *)",
    "Bash(npm test)",
    "Bash(zorp status)",
  ]);
});

test("a prompt is saved only if the whole line is allowed", () => {
  const box = imported(
    repeating(["npm test", "npm test && git push", "npm test > $OUT", "npm test && gh pr checks"]),
  );
  expect(permissionsOf(box).promptsSaved).toBe(12);
});

test("leaves out what the settings allow already", () => {
  const box = imported(repeating(["npm test", "gh pr list", "gh run list", tool("mcp__x__get_a", {})]));
  box.write(
    ".claude/settings.local.json",
    `\uFEFF${JSON.stringify({ permissions: { allow: ["Bash(npm test:*)", "mcp__x"] } })}`,
  );
  box.write(path.join(box.home, ".claude/settings.json"), { permissions: { allow: ["Bash(gh pr *)"] } });
  expect(entriesOf(box)).toEqual(["Bash(gh run list *)"]);
});

test("for Codex, writes prefix rules for what had to leave the sandbox", () => {
  const escalated = ["gh pr checks 7", "gh run list", "make check"].map((line) =>
    shell(line, { escalated: true }),
  );
  const box = imported(repeating([...escalated, "cargo test"], "codex"));
  box.write(
    path.join(box.home, ".codex/rules/default.rules"),
    'prefix_rule(pattern=["gh", "run"], decision="allow")\r\n',
  );
  expect(permissionsOf(box)).toMatchObject({
    snippet: 'prefix_rule(pattern=["gh", "pr", "checks"], decision="allow")',
    promptsSaved: 6,
    promptsRecorded: true,
  });
});

test("counts the prompts that the hook saw", () => {
  const box = sandbox();
  const session = claudeSession(box.app);
  const calls = Array.from({ length: 12 }, (_, index) => session.shell(`npm test -- ${index}.js`));
  const asking = ({ before }) => ({ ...before, hook_event_name: "PermissionRequest" });
  box.serve(calls.flatMap((call, index) => [call.before, ...(index < 4 ? [asking(call)] : []), call.ok()]));
  expect(permissionsOf(box)).toMatchObject({ promptsSaved: 4, promptsRecorded: true });
});
