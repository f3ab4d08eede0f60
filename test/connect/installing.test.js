// What hook installers get wrong, each tried through the built program.
import fs from "node:fs";
import path from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { claudeSession } from "../support/claude.js";
import { AGENTS, machine, USER_FILES } from "./support.js";

const CLAUDE = USER_FILES.claude;
const GUARD = { type: "command", command: "./guard.sh" };
const NO_RM = "rules:\n  - { id: no-rm, match: { run: rm }, mode: enforce }\n";
const commandIn = (settings, event = "PreToolUse") => settings.hooks[event].at(-1).hooks[0].command;
const callsIn = (box) => box.events().filter((event) => event.kind === "call");

test("other hooks stay, a second connect changes no byte, and disconnect restores every file", () => {
  const box = machine();
  box.put(CLAUDE, { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [GUARD] }], Stop: [] }, model: "x" });
  box.put(USER_FILES.codex, "{ }");
  box.put(USER_FILES.cursor, "");
  box.put(
    USER_FILES.hermes,
    "# mine\r\nmodel: x\r\nhooks: {} # none yet\r\nmcp_servers:\r\n    a: { url: b }",
  );
  box.put(
    USER_FILES.vibe,
    '# mine\n[[hooks]]\nname = "guard"\ntype = "pre_tool"\ncommand = "./guard.sh" # first\n',
  );
  box.write("AGENTS.md", "# App\r\n\r\nUse tabs.");
  const before = box.snapshot();

  box.connect(...AGENTS);
  const connected = box.snapshot();
  expect(box.settings(CLAUDE).hooks.PreToolUse[0]).toEqual({ matcher: "Bash", hooks: [GUARD] });
  expect(commandIn(box.settings(CLAUDE))).toBe(`${box.launcher} --agent claude`);
  expect(parseYaml(box.read(USER_FILES.hermes)).mcp_servers).toEqual({ a: { url: "b" } });
  expect(parseToml(box.read(USER_FILES.vibe)).hooks[0].name).toBe("guard");

  expect(box.connect(...AGENTS).changes).toEqual([]);
  expect(box.snapshot()).toEqual(connected);
  expect(box.json("disconnect").disconnected.sort()).toEqual([...AGENTS].sort());
  expect(box.snapshot()).toEqual(before);
});

test("disconnect takes only its own handler from a shared group, and keeps later changes", () => {
  const box = machine();
  box.connect("claude");
  const settings = box.settings(CLAUDE);
  settings.hooks.PreToolUse[0].hooks.push(GUARD);
  box.put(CLAUDE, { ...settings, model: "later" });
  box.json("disconnect", "claude");
  expect(box.settings(CLAUDE)).toEqual({ hooks: { PreToolUse: [{ hooks: [GUARD] }] }, model: "later" });
});

test.each(["/old/My Tools/bin/hindcast-hook", '"/old/My Tools/bin/hindcast-hook"'])(
  "the older entry %s is updated where it stands",
  (launcher) => {
    const box = machine();
    const older = { type: "command", command: `${launcher} --agent claude`, timeout: 5 };
    box.put(CLAUDE, { hooks: { PreToolUse: [{ hooks: [older] }, { hooks: [GUARD] }] } });
    box.connect("claude");
    expect(box.settings(CLAUDE).hooks.PreToolUse).toEqual([
      { hooks: [{ type: "command", command: `${box.launcher} --agent claude`, timeout: 30 }] },
      { hooks: [GUARD] },
    ]);
  },
);

test("comments, trailing commas and tabs stay, and an agent that cannot read them is named", () => {
  const box = machine();
  const text = '{ // mine\n\t"model": "x", // the best\n}\n';
  box.put(CLAUDE, text);
  box.put(USER_FILES.gemini, '{ // mine\n\t"model": "x" // the best\n}\n');
  const [claude, gemini] = box.connect("claude", "gemini").connections;
  expect(box.read(CLAUDE)).toMatch(
    /^\{ \/\/ mine\n\t"model": "x", \/\/ the best\n\t"hooks": \{\n\t\t"SessionStart"/,
  );
  expect(parseJsonc(box.read(USER_FILES.gemini)).hooks.BeforeTool).toHaveLength(1);
  expect(claude.problems[0]).toContain("comments and trailing commas, which Claude Code cannot read");
  expect(gemini.state).toBe("wired");
  box.json("disconnect");
  expect(box.read(CLAUDE)).toBe(text);
});

test.each([
  ["claude", '{"hooks":', "settings.json:1:10"],
  ["claude", "[]", "settings.json:1:1: object expected"],
  ["claude", '{"hooks":{"Stop":"x"}}', "`hooks.Stop` is not a list"],
  ["claude", Buffer.from("\ufeff{}", "utf16le"), "not UTF-8"],
  ["hermes", "a: 1\nb: [\n", "config.yaml:3:1"],
  ["hermes", "base: &b { x: [] }\nhooks: *b\n", "Cannot edit"],
  ["vibe", "a = 1\nb =\n", "hooks.toml:2:4"],
])("a file of %s's that cannot be edited stops everything (%#)", (agent, contents, message) => {
  const box = machine();
  fs.writeFileSync(box.put(USER_FILES[agent], ""), contents);
  const before = box.snapshot();
  const { status, stderr } = box.run(["connect", "codex", agent, "--write"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(box.snapshot()).toEqual(before);
  expect(fs.existsSync(box.dir)).toBe(false);
});

test("a byte order mark is kept where it was, and never added", () => {
  const box = machine();
  box.put(CLAUDE, '\ufeff{"model":"x"}');
  box.connect("claude", "codex");
  expect(JSON.parse(box.read(CLAUDE).slice(1)).model).toBe("x");
  expect(box.read(USER_FILES.codex)[0]).toBe("{");
  box.json("disconnect");
  expect(box.read(CLAUDE)).toBe('\ufeff{"model":"x"}');
});

test("a link stays a link, its target keeps its mode, and a read-only target is reported", () => {
  const box = machine();
  const target = box.put("dotfiles/claude.json", "{}\n");
  fs.mkdirSync(box.inHome(".claude"));
  fs.symlinkSync("../dotfiles/claude.json", box.inHome(CLAUDE));
  fs.chmodSync(target, 0o444);
  expect(box.run(["connect", "claude", "--write"]).stderr).toContain(
    `leads to ${target}, which is read-only`,
  );

  fs.chmodSync(target, 0o640);
  box.connect("claude");
  expect(fs.lstatSync(box.inHome(CLAUDE)).isSymbolicLink()).toBe(true);
  expect(fs.statSync(target).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(box.inHome("dotfiles"))).toEqual(["claude.json"]);
  expect(box.settings(target).hooks.Stop).toHaveLength(1);
});

test("a home with spaces and quotes works from any folder, with no node on the PATH", () => {
  const box = machine({ rules: NO_RM });
  box.env.HINDCAST_HOME = box.inHome("My $Tools/it's here");
  box.connect("claude");
  box.connect("claude", "--project");
  const web = path.dirname(box.write("web/index.js", ""));
  for (const file of [CLAUDE, "app/.claude/settings.json"]) {
    const options = { cwd: web, env: { PATH: "/nowhere", HINDCAST_HOME: undefined } };
    const { stdout } = box.runHook(
      commandIn(box.settings(file)),
      claudeSession(web).shell("rm a").before,
      options,
    );
    expect(JSON.parse(stdout).hookSpecificOutput.permissionDecision).toBe("deny");
  }
  expect(box.json("status", "claude").connections.map(({ probe }) => probe)).toEqual(["passed", "passed"]);
});

test("when node moves, status finds out, and connect mends it without touching the entry", () => {
  const box = machine();
  box.connect("claude");
  box.put(box.launcher, box.read(box.launcher).replace(/^node=.*/m, "node=/gone/node"));
  const options = { env: { PATH: path.dirname(process.execPath) } };
  box.runHook(commandIn(box.settings(CLAUDE)), claudeSession(box.app).shell("ls").before, options);
  expect(callsIn(box)).toHaveLength(1);
  const hasSystemNode = ["/usr/bin/node", "/bin/node"].some((file) => fs.existsSync(file));
  expect(box.connection("claude").probe).toBe(hasSystemNode ? "passed" : "failed");
  expect(box.connect("claude").changes).toEqual([]);
  expect(box.read(box.launcher)).not.toContain("/gone/node");
});

test("relocated config is honoured by connect, status and disconnect", () => {
  const box = machine();
  const moved = {
    CLAUDE_CONFIG_DIR: ["claude", "settings.json"],
    CODEX_HOME: ["codex", "hooks.json"],
    GEMINI_CLI_HOME: ["gemini", ".gemini/settings.json"],
    XDG_CONFIG_HOME: ["opencode", "opencode/plugins/hindcast.js"],
    CLINE_DIR: ["cline", "plugins/hindcast.js"],
    COPILOT_HOME: ["copilot", "hooks/hindcast.json"],
    HERMES_HOME: ["hermes", "config.yaml"],
    VIBE_HOME: ["vibe", "hooks.toml"],
  };
  for (const variable of Object.keys(moved)) box.env[variable] = box.inHome(variable);
  const before = box.snapshot();
  box.connect(...Object.values(moved).map(([agent]) => agent));
  const found = box.json("status").connections.filter(({ probe }) => probe === "passed");
  const files = Object.entries(moved).map(([variable, [, file]]) => box.inHome(`${variable}/${file}`));
  expect(found.map(({ file }) => file)).toEqual(files);
  box.json("disconnect");
  expect(box.snapshot()).toEqual(before);
});

test("--project is refused in the home folder, and says what a project's hooks miss", () => {
  const box = machine();
  const { status, stderr } = box.run(["connect", "claude", "--project", "--write"], { cwd: box.home });
  expect([status, stderr]).toEqual([2, expect.stringContaining("home folder")]);
  expect(fs.existsSync(box.inHome(CLAUDE))).toBe(false);
  expect(box.run(["connect", "hermes", "--project"]).stderr).toContain("no project settings");
  expect(box.connect("claude", "--project").connections[0].notes[0]).toContain("started in its top folder");
});

test("in a linked worktree, --project writes at that worktree's top", () => {
  const box = machine();
  box.write(".git/worktrees/second/commondir", "../..\n");
  box.put("second/.git", `gitdir: ${box.app}/.git/worktrees/second\n`);
  const cwd = path.dirname(box.put("second/src/a.js", ""));
  box.run(["connect", "claude", "--project", "--write"], { cwd });
  expect(commandIn(box.settings("second/.claude/settings.json"))).toContain("--entry project");
  expect(fs.existsSync(box.inHome("app/.claude"))).toBe(false);
});

test("no event that does work or streams is subscribed to, and timeouts are in each agent's unit", () => {
  const box = machine();
  box.connect("claude", "gemini", "codex");
  const [claude, gemini, codex] = ["claude", "gemini", "codex"].map(
    (key) => box.settings(USER_FILES[key]).hooks,
  );
  for (const event of ["WorktreeCreate", "WorktreeRemove", "MessageDisplay"])
    expect(claude[event]).toBeUndefined();
  expect(gemini.AfterModel).toBeUndefined();
  const timeouts = [claude.PreToolUse, gemini.BeforeTool, codex.PreToolUse, codex.SessionEnd];
  expect(timeouts.map(([group]) => group.hooks[0].timeout)).toEqual([30, 30_000, 30, 3]);
});

test("a call with no id that both scopes deliver is one event with one answer", () => {
  const box = machine({
    rules: "rules:\n  - { id: once, match: { run: ls }, limit: { calls: 1 }, mode: enforce }\n",
  });
  box.connect("gemini");
  box.connect("gemini", "--project");
  const call = {
    session_id: "s",
    cwd: box.app,
    hook_event_name: "BeforeTool",
    tool_name: "run_shell_command",
  };
  const deliver = (timestamp) =>
    [USER_FILES.gemini, "app/.gemini/settings.json"].map((file) => {
      const payload = { ...call, timestamp, tool_input: { command: "ls" } };
      return JSON.parse(box.runHook(commandIn(box.settings(file), "BeforeTool"), payload).stdout).decision;
    });
  expect(deliver("2027-01-01T00:00:00.000Z")).toEqual([undefined, undefined]);
  expect(deliver("2027-01-01T00:00:05.000Z")).toEqual(["deny", "deny"]);
  expect(callsIn(box)).toHaveLength(2);
});

test("with the package gone the hook blocks nothing and says how to remove it", () => {
  const box = machine({ rules: NO_RM });
  box.connect("claude");
  box.put(box.launcher, box.read(box.launcher).replace(/^program=.*/m, "program=/gone/hindcast.js"));
  const reply = box.runHook(commandIn(box.settings(CLAUDE)), claudeSession(box.app).shell("rm a").before);
  expect(reply).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("hindcast disconnect"),
  });
});

test("without the launcher, a committed entry and Gemini's and Copilot's own do nothing", () => {
  const box = machine();
  box.connect("gemini", "copilot");
  box.connect("claude", "--project");
  expect(box.read("app/.claude/settings.json")).not.toContain(box.home);
  fs.rmSync(box.dir, { recursive: true });
  for (const command of [
    commandIn(box.settings("app/.claude/settings.json")),
    commandIn(box.settings(USER_FILES.gemini), "BeforeTool"),
    box.settings(USER_FILES.copilot).hooks.PreToolUse[0].command,
  ]) {
    expect(box.runHook(command, {})).toMatchObject({ status: 0, stdout: "", stderr: "" });
  }
});

test("what a killed command left beside a person's file is gone after the next run", () => {
  const box = machine();
  const settings = box.put(USER_FILES.claude, "{}\n");
  const kill = box.put(
    "kill.cjs",
    `const fs = require("fs"), rename = fs.renameSync;
     fs.renameSync = (from, to) => to.endsWith("settings.json") ? process.kill(process.pid, 9) : rename(from, to);`,
  );
  const killed = () => box.run(["connect", "claude", "--write"], { env: { NODE_OPTIONS: `-r ${kill}` } });
  const names = () => fs.readdirSync(path.dirname(settings));
  // A copy whose process still runs is being written.
  const busy = path.basename(box.put(`${settings}.${process.pid}-a.tmp`, ""));
  for (const next of [["disconnect"], ["connect", "claude", "--write", "--hooks-only"]]) {
    killed();
    expect(names()).toHaveLength(3);
    box.run(next);
    expect(names()).toEqual(["settings.json", busy]);
  }
});
