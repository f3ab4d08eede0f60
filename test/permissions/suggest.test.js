import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { fetch, prompt, shell, tool } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { imported } from "../suggest/histories.js";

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
  expect(box.run(["suggest", "--permissions"]).stdout).toContain('+      "Bash(make check)",');
  expect(fs.readdirSync(box.app)).toEqual([".git"]);
});

test("never offers an interpreter, a wrapper, or a command that changes things or shows secrets", () => {
  const lines = `python3 check.py; node test.js; bash test.sh; sh -c ls; npx cowsay; uv run a.py
    sudo make check; env CI=1 npm test; NODE_OPTIONS=-r npm test; xargs ls; go run ./lint; cargo run; bun test.ts
    docker run img test; docker exec web ls; ssh host ls; awk 1 a; perl t.pl; mise exec -- go test; kubectl exec web -- ls
    git push; git commit -m x; git checkout topic; git stash; rm -rf build; npm install; npm version patch; make deploy
    make check release; curl https://example.org; gh auth status; gh pr merge 7; npm audit fix --force; sed -i s/a/b/ x
    diskutil zeroDisk disk4; gopass show db; bw list items; tmux ls; date -s 10:00; zorp status; zorp test; npm ci; pnpm ci
    make test-prod; make format-disk; make check CC=x; ./reset-db.sh; ../other/test.sh; /opt/check.sh; npm run test:deploy
    prettier --write /etc; git fetch https://a.test/b; kubectl get secret db; go test -exec=/bin/x`;
  const tools =
    "x__create_issue x__run_sql x__get_secret x__list_and_delete x__find_replace x__archive_list x__log_work x__mark_as_read vault__get_item"
      .split(" ")
      .map((name) => tool(`mcp__${name}`, {}));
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
  - { id: c, match: { run: pytest, args: "live*" } }
  - { id: d, match: { tool: mcp__x__get_user } }
  - { id: e, match: { host: "*.example.org" }, after: { reads: .env } }
  - { id: f, match: { tool: "*" }, limit: { calls: 500 } }
`;
  const calls = [
    "npm test",
    "make smoke",
    "pytest unit",
    "gh pr list",
    tool("mcp__x__get_user", {}),
    fetch("https://a.example.org/"),
  ];
  expect(entriesOf(imported(repeating(calls), { rules }))).toEqual([
    "Bash(gh pr list *)",
    "Bash(npm test)",
    "Bash(pytest unit)",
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

test("offers a check behind a launcher or in a workspace, and a prefix for go only if it is typed in many ways", () => {
  const lines = [
    "uv run pytest -q",
    "CI=1 timeout 60 pnpm --filter web test",
    "go vet ./...",
    "go test ./a",
    "go test ./b",
    "go test ./c",
  ];
  expect(entriesOf(imported(repeating([...lines, tool("mcp__slack__slack_list_channels", {})])))).toEqual([
    "Bash(go test *)",
    "Bash(go vet ./...)",
    "Bash(pnpm --filter web test *)",
    "Bash(uv run pytest *)",
    "mcp__slack__slack_list_channels",
  ]);
});

test("a check is not blamed for a line that was rejected for another command", () => {
  const once = {
    steps: [
      shell("npm test && git push -f", { rejected: true }),
      shell("make lint | tail", { rejected: true }),
    ],
  };
  expect(entriesOf(imported([once, ...repeating(["npm test", "make lint"])]))).toEqual(["Bash(npm test *)"]);
});

test("one rejection is outweighed by fifty calls", () => {
  const once = { steps: [shell("npm test", { rejected: true })] };
  const { entries } = permissionsOf(imported([once, ...repeating(Array(9).fill("npm test"))]));
  expect(entries).toMatchObject([{ entry: "Bash(npm test *)", calls: 55, rejected: 1 }]);
});

test("a session that ran with prompts off saves none, whether it was recorded or imported", () => {
  const box = sandbox();
  const session = claudeSession(box.app);
  const calls = Array.from({ length: 12 }, (_, index) => session.shell(`npm test -- ${index}.js`));
  box.serve(
    calls.map(({ before }, index) => ({
      ...before,
      permission_mode: index < 2 ? "default" : "bypassPermissions",
    })),
  );
  const record = (type, content, more) =>
    JSON.stringify({ type, message: { role: type, content }, sessionId: "old", cwd: box.app, ...more });
  const ran = (id) =>
    record("assistant", [{ type: "tool_use", id, name: "Bash", input: { command: "npm test" } }]);
  const lines = [
    record("user", "Go", { permissionMode: "auto" }),
    ran("toolu_a"),
    record("user", "Again", { permissionMode: "default" }),
    ran("toolu_b"),
  ];
  box.json("import", box.write("old.jsonl", `${lines.join("\n")}\n`));
  expect(permissionsOf(box)).toMatchObject({ promptsSaved: 3, promptsOff: 11 });
});

test("--write adds the entries and keeps the rest of each file, and never edits one that the agent ignores", () => {
  const escalated = [shell("gh pr checks 7", { escalated: true })];
  const box = imported([...repeating(["npm test"]), ...repeating(escalated, "codex")]);
  const read = (name) => fs.readFileSync(path.join(box.app, name), "utf8");
  const settings = ".claude/settings.local.json";
  box.write(settings, '{ "model": "opus", }');
  const refusal = box.run(["suggest", "--permissions", "--write"]);
  expect([refusal.status, refusal.stderr]).toEqual([2, expect.stringContaining("trailing commas")]);
  expect(fs.existsSync(path.join(box.app, ".codex"))).toBe(false);

  const before =
    '\uFEFF{\r\n\t"permissions": {\r\n\t\t"allow": [\r\n\t\t\t"WebSearch"\r\n\t\t]\r\n\t}\r\n}\r\n';
  box.write(settings, before);
  expect(box.json("suggest", "--permissions")).toMatchObject({ written: false, changes: [{}, {}] });
  expect(read(settings)).toBe(before);
  expect(box.run(["suggest", "--permissions", "--write"]).stdout).toMatch(
    /Updated .*settings.local.json[^]*\+ +"Bash\(npm test \*\)"/,
  );
  expect(read(settings)).toBe(before.replace('"WebSearch"', '"WebSearch",\r\n\t\t\t"Bash(npm test *)"'));
  expect(read(".codex/rules/default.rules")).toBe(
    'prefix_rule(pattern=["gh", "pr", "checks"], decision="allow")\n',
  );
  expect(box.json("suggest", "--permissions", "--write").changes).toEqual([]);
  expect(box.json("replay", "--permissions").asked).toBe(0);
});
