import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { machine, USER_FILES } from "./support.js";

const CLAUDE = USER_FILES.claude;
const answersTo = (box, ...calls) => box.serve(calls.map((call) => call.before)).map(({ answer }) => answer);

test("a dry run finds the installed agents, shows the diff and changes nothing", () => {
  const box = machine();
  expect(box.json("connect")).toMatchObject({
    connections: [],
    changes: [],
    notes: [expect.stringContaining("Found no agent")],
  });
  expect(box.run(["connect", "--write"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Found no agent"),
  });
  expect(box.run(["connect", "claud"]).stderr).toContain('no agent "claud"');
  box.put(CLAUDE, { model: "x" });
  box.put("bin/codex", "");
  const before = box.snapshot();
  expect(box.json("connect").connections.map(({ agent }) => agent)).toEqual(["claude", "codex"]);
  const { stdout } = box.run(["connect", "--enforce", "--read-only"]);
  expect(stdout).toMatch(/^\+ +"SessionStart": .*\n.*the same for UserPromptSubmit, PreToolUse/m);
  expect(stdout).toContain("hindcast connect --enforce --read-only --write");
  expect(box.snapshot()).toEqual(before);
  expect(fs.existsSync(box.dir)).toBe(false);
});

test("a key in the settings is neither shown nor kept", () => {
  const box = machine();
  const key = `sk-ant-api03-${randomBytes(60).toString("base64url")}`;
  box.put(CLAUDE, `{"hooks": { }, "env": {"ANTHROPIC_API_KEY": "${key}"}}`);
  const shown = box.run(["connect", "claude"]).stdout + JSON.stringify(box.connect("claude"));
  expect(shown).toContain("ANTHROPIC_API_KEY");
  expect(shown).not.toContain(key);
  const files = fs.readdirSync(box.dir, { recursive: true }).map((name) => path.join(box.dir, name));
  const kept = files.filter((file) => fs.statSync(file).isFile()).map(box.read);
  expect(kept.join("")).not.toContain("ANTHROPIC_API_KEY");
  expect(box.read(CLAUDE)).toContain(key);
});

test("it writes the default rules once, and changes the mode only when told to", () => {
  const box = machine();
  expect(box.connect("claude")).toMatchObject({ mode: "observe", enforced: [] });
  expect(box.read(".hindcast/rules.yaml")).toContain("use: [recommended]");
  box.put(".hindcast/rules.yaml", "rules: [{ id: mine, match: { run: rm } }]\n");
  expect(box.connect("claude", "--enforce").enforced).toContain("mine");
  expect(box.connect("codex").mode).toBe("enforce");
  expect(box.connect("claude", "--project", "--mode", "off")).toMatchObject({
    mode: "off",
    modeFrom: "project",
  });
  expect(box.read(".hindcast/mode")).toBe("enforce\n");
  expect(box.run(["connect", "claude", "--off", "--enforce"]).status).toBe(2);
});

test("it offers to import when an agent has history", () => {
  const box = machine();
  expect(box.connect("claude").history).toEqual([]);
  box.put(".claude/projects/-app/s1.jsonl", "{}\n");
  expect(box.connect("claude")).toMatchObject({
    history: ["claude"],
    next: [{ command: "hindcast import" }, {}],
  });
});

test("--print gives an entry that works with its mode pinned, and edits nothing", () => {
  const box = machine({ rules: "rules: [{ id: no-rm, match: { run: rm } }]\n" });
  const before = box.snapshot();
  const { stdout } = box.run(["connect", "claude", "--print", "--enforce"]);
  expect(box.snapshot()).toEqual(before);
  const [{ command }] = JSON.parse(stdout).hooks.PreToolUse[0].hooks;
  expect(box.runHook(command, claudeSession(box.app).shell("rm a").before).stdout).toContain('"deny"');
  box.put(CLAUDE, stdout);
  expect(box.json("status", "claude")).toMatchObject({
    mode: "observe",
    connections: [{ state: "manual", mode: "enforce", probe: "passed" }, {}],
  });
  box.connect("claude");
  expect(box.read(CLAUDE)).toBe(stdout);
});

test("--read-only refuses all but reading, until it is lifted", () => {
  const box = machine();
  const { call, shell } = claudeSession(box.app);
  box.connect("claude", "--read-only");
  const reads = [
    call("Read", { file_path: "a" }),
    call("Grep", { pattern: "a" }),
    shell("git log | head -3"),
  ];
  expect(answersTo(box, ...reads)).toEqual(["pass", "pass", "pass"]);
  const lines = ["ls > out", "cat a; rm a", "npm test", "$TOOL a", "sed -i s/a/b/ c"];
  const others = [
    call("Write", { file_path: "a", content: "" }),
    call("mcp__db__drop", {}),
    ...lines.map(shell),
  ];
  expect(answersTo(box, ...others)).toEqual(others.map(() => "deny"));
  box.connect("--no-limit");
  expect(answersTo(box, shell("npm test"))).toEqual(["pass"]);
});

test("--allow takes exact names, and a project's list narrows the user's", () => {
  const box = machine();
  const { call } = claudeSession(box.app);
  const answers = () => answersTo(box, ...["Read", "Grep", "Glob", "ReadAll"].map((tool) => call(tool, {})));
  box.connect("claude", "--allow", "Read", "Grep");
  expect(answers()).toEqual(["pass", "pass", "deny", "deny"]);
  box.connect("claude", "--project", "--allow", "Read,Glob");
  expect(answers()).toEqual(["pass", "deny", "deny", "deny"]);
  expect(box.run(["connect", "claude", "--allow", "mcp__*"]).stderr).toContain("exact tool names");
  expect(box.run(["connect", "claude", "--allow", "Read", "--read-only"]).stderr).toContain("only one of");
});

test("AGENTS.md holds one block, replaced in place, until the last agent goes", () => {
  const box = machine({ rules: "rules: [{ id: hidden-rule, match: { run: rm } }]\n" });
  box.write("AGENTS.md", "Before\n\n<!-- hindcast:start -->\nold\n<!-- hindcast:end -->\n\nAfter\n");
  box.connect("claude", "codex");
  const text = box.read("app/AGENTS.md");
  expect(text).toMatch(
    /^Before\n\n<!-- hindcast:start -->\n## When hindcast refuses[^<]*<!-- hindcast:end -->\n\nAfter\n$/,
  );
  expect(text).not.toContain("hidden-rule");
  box.json("disconnect", "claude");
  expect(box.read("app/AGENTS.md")).toBe(text);
  box.run(["disconnect"], { cwd: box.home });
  expect(box.read("app/AGENTS.md")).toBe("Before\n\nAfter\n");
});

test("a new AGENTS.md leads on to CLAUDE.md, and --hooks-only writes none", () => {
  const box = machine();
  box.write("CLAUDE.md", "Use tabs.\n");
  expect(box.connect("codex", "--hooks-only").changes.map(({ purpose }) => purpose)).toEqual([
    "hooks",
    "rules",
  ]);
  box.connect("codex");
  expect(box.read("app/AGENTS.md")).toContain("CLAUDE.md");
});

test("the skill's example is a rule file that passes its own tests, and an edited skill is left", () => {
  const box = machine();
  box.connect("claude");
  const file = ".claude/skills/hindcast/SKILL.md";
  const draft = box.put("draft.yaml", /```yaml\n([^`]*)```/.exec(box.read(file))[1]);
  expect(box.run(["rules", "test", "--rules", draft]).status).toBe(0);
  box.put(file, box.read(file).replace("Draft", "Write"));
  expect(box.json("disconnect").notes[0]).toContain("someone has edited it");
  expect(box.read(file)).toContain("Write");
});

test.each([
  ["claude", '"timeout": 30', '"timeout": 5'],
  ["claude", "--agent claude", "--agent claude --mode enforce"],
  ["claude", '[{ "hooks"', '[{ "matcher": "Bash", "hooks"'],
  ["vibe", "timeout = 30", "timeout = 30\nstrict = true"],
  ["opencode", '"session.idle",', ""],
])("an edited entry of %s's is neither removed nor replaced without --force (%#)", (agent, from, to) => {
  const box = machine();
  const before = box.snapshot();
  box.connect(agent);
  box.put(USER_FILES[agent], box.read(USER_FILES[agent]).replace(from, to));
  const edited = box.snapshot();
  for (const args of [["disconnect"], ["connect", agent, "--write"]]) {
    expect(box.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("Someone has edited") });
  }
  expect(box.snapshot()).toEqual(edited);
  box.json("disconnect", "--force");
  expect(box.snapshot()).toEqual(before);
});

test("a handwritten entry is not doubled and not removed", () => {
  const box = machine();
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "hindcast hook --agent claude" }] }] };
  box.put(CLAUDE, { hooks });
  expect(box.connect("claude").connections[0].state).toBe("manual");
  expect(box.settings(CLAUDE).hooks.PreToolUse).toEqual(hooks.PreToolUse);
  expect(box.json("disconnect").notes[0]).toContain("written by hand");
  expect(box.settings(CLAUDE)).toEqual({ hooks });
});

test("disconnect keeps the records, and works in a checkout that another machine connected", () => {
  const box = machine();
  const before = box.snapshot();
  box.connect("claude", "cline", "copilot", "--project");
  box.serve(claudeSession(box.app).ran("ls"));
  const events = box.events();
  fs.rmSync(path.join(box.dir, "connections.json"));
  box.json("disconnect", "--project");
  const files = Object.entries(box.snapshot()).filter(([, contents]) => contents !== "folder");
  expect(files).toEqual(Object.entries(before).filter(([, contents]) => contents !== "folder"));
  expect(box.events()).toEqual(events);
});

test("a teammate's connect and disconnect leave no empty plugin behind", () => {
  const box = machine();
  box.connect("opencode", "--project");
  fs.rmSync(box.dir, { recursive: true });
  expect(box.connect("opencode", "--project").changes.map(({ purpose }) => purpose)).toEqual(["rules"]);
  expect(fs.statSync(path.join(box.dir, "rules.yaml")).mode & 0o777).toBe(0o600);
  expect(box.json("disconnect", "--project").changes.map(({ action }) => action)).toEqual([
    "remove",
    "remove",
    "remove",
  ]);
});

test("an AGENTS.md that cannot take the block does not keep the hooks out", () => {
  const box = machine();
  box.write("AGENTS.md", "<!-- hindcast:start -->\nMine\n");
  expect(box.connect("claude")).toMatchObject({
    connections: [{ state: "wired" }],
    notes: [expect.stringContaining("AGENTS.md")],
  });
  expect(box.read("app/AGENTS.md")).toBe("<!-- hindcast:start -->\nMine\n");
});

test("a dry run says what a user's connection changes for this project", () => {
  const box = machine();
  const notes = (...flags) => box.json("connect", "claude", ...flags).notes.join(" ");
  expect(notes()).toContain("AGENTS.md");
  expect(notes("--hooks-only")).toBe("");
  box.write("hindcast.yaml", { use: ["no-sudo"] });
  expect(notes("--hooks-only")).toContain("cannot weaken");
});

test("a limit can be set for a harness that connect does not know", () => {
  const box = machine();
  expect(box.json("connect", "--allow", "Read", "--write").connections).toEqual([]);
  expect(
    box.hook({ tool_name: "Bash", tool_input: { command: "ls" }, session_id: "s1", cwd: box.app }).status,
  ).toBe(2);
});
