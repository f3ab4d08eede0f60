import { createHash } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { claudeSession } from "../support/claude.js";
import { AGENTS, machine, USER_FILES } from "./support.js";

const CLAUDE = USER_FILES.claude;
const coverageOf = (connection) => connection.coverage.map(({ state }) => state);

test("it proves every agent's command, and stores nothing by doing so", () => {
  const box = machine();
  box.connect(...AGENTS);
  const { ok, connections } = box.json("status");
  const ofUser = connections.filter(({ scope }) => scope === "user");
  expect(ofUser.map(({ agent, probe }) => [agent, probe])).toEqual(AGENTS.map((agent) => [agent, "passed"]));
  expect(ofUser.filter(({ state }) => state === "awaiting trust").map(({ agent }) => agent)).toEqual([
    "codex",
    "hermes",
  ]);
  expect([ok, box.projectFolders()]).toEqual([true, []]);
});

test("coverage, the last event and the one-line form follow the mode and the log", () => {
  const box = machine();
  const line = () => box.run(["status", "claude", "--line"]).stdout;
  expect(line()).toBe("hindcast: not connected\n");
  box.connect("claude");
  expect(box.connection("claude").lastEvent).toBeNull();
  box.serve(claudeSession(box.app).ran("ls"));
  expect(box.connection("claude").lastEvent).toBe(box.events().at(-1).time);
  expect(coverageOf(box.connection("claude"))).toEqual(["watching", "watching", "watching", "limited"]);
  expect(line()).toMatch(/^hindcast: observing, \d+ events\n$/);
  box.connect("claude", "--enforce");
  expect(coverageOf(box.connection("claude"))).toEqual(["enforcing", "enforcing", "enforcing", "limited"]);
  box.connect("claude", "--off");
  expect(line()).toBe("hindcast: off\n");
});

test("Codex awaits trust until its config holds the hash of each handler, which connect never writes", () => {
  const box = machine();
  expect(box.connect("codex").connections[0].manualSteps[0]).toContain("trust hindcast's hooks");
  expect(fs.existsSync(box.inHome(".codex/config.toml"))).toBe(false);
  const tables = Object.entries(box.settings(USER_FILES.codex).hooks).map(([event, [group]]) => {
    const name = event.replace(/(.)([A-Z])/g, "$1_$2").toLowerCase();
    const { command, timeout } = group.hooks[0];
    const definition = { event_name: name, hooks: [{ async: false, command, timeout, type: "command" }] };
    const hash = createHash("sha256").update(JSON.stringify(definition)).digest("hex");
    return `[hooks.state."${box.inHome(USER_FILES.codex)}:${name}:0:0"]\ntrusted_hash = "sha256:${hash}"\n`;
  });
  box.put(".codex/config.toml", tables.slice(1).join(""));
  expect(box.connection("codex").state).toBe("awaiting trust");
  box.put(".codex/config.toml", tables.join(""));
  expect(box.connection("codex").state).toBe("wired");
  box.put(".codex/config.toml", `[features]\nhooks = false\n${tables.join("")}`);
  expect(box.connection("codex").state).toBe("switched off");
});

test("other agents' trust and off switches are read from their own files", () => {
  const box = machine();
  box.connect("hermes", "claude");
  box.connect("gemini", "copilot", "vibe", "--project");
  const states = () =>
    Object.fromEntries(
      box
        .json("status")
        .connections.flatMap(({ agent, state }) => (state === "not connected" ? [] : [[agent, state]])),
    );
  const waiting = "awaiting trust";
  expect(states()).toMatchObject({
    claude: "wired",
    hermes: waiting,
    gemini: waiting,
    copilot: waiting,
    vibe: waiting,
  });

  const { hooks } = parseYaml(box.read(USER_FILES.hermes));
  const approvals = Object.entries(hooks).map(([event, [{ command }]]) => ({ event, command }));
  box.put(".hermes/shell-hooks-allowlist.json", { approvals });
  box.put(".gemini/trustedFolders.json", { [box.app]: "TRUST_FOLDER" });
  box.put(".copilot/config.json", { trustedFolders: [box.home] });
  box.put(".vibe/trusted_folders.toml", `trusted = ["${box.app}"]\n`);
  box.write(".claude/settings.local.json", { disableAllHooks: true });
  expect(states()).toMatchObject({
    claude: "switched off",
    hermes: "wired",
    gemini: "wired",
    // It heeds a trusted project's settings for Claude Code.
    copilot: "switched off",
    vibe: "wired",
  });
});

test("a missing event, a missing launcher and a profile that prints are each found out", () => {
  const box = machine();
  box.connect("claude", "gemini");
  const settings = box.settings(CLAUDE);
  delete settings.hooks.PreToolUse;
  box.put(CLAUDE, settings);
  expect(box.connection("claude").state).toBe("partial");
  expect(coverageOf(box.connection("claude"))[0]).toBe("not visible");

  box.env.BASH_ENV = box.put("profile.sh", "echo Welcome\n");
  expect(box.connection("gemini").problems[0]).toMatch(/shell profile.*Welcome/);
  fs.rmSync(box.launcher);
  const { status, stdout } = box.run(["status"]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("hindcast connect claude gemini --write")]);
});

test("a project's own command is never run", () => {
  const box = machine();
  box.connect("codex");
  const script = box.write("tools/hindcast-hook", "#!/bin/sh\n: > ran\n");
  fs.chmodSync(script, 0o755);
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: `${script} --agent claude` }] }] };
  box.write(".claude/settings.json", { hooks });
  expect(box.connection("claude", "project").probe).toBe("not run");
  expect(fs.existsSync(box.inHome("app/ran"))).toBe(false);
});

test("it shows a broken rule file, unreadable payloads and the log's size", () => {
  const box = machine();
  box.connect("claude");
  box.serve(claudeSession(box.app).ran("ls"));
  box.hook("{not json", "--agent", "claude");
  box.write("hindcast.yaml", "rules: [\n");
  const { ok, problems, gaps, log } = box.json("status");
  expect([ok, problems]).toEqual([false, [expect.stringContaining("hindcast.yaml:")]]);
  expect(gaps).toMatchObject([{ kind: "unreadable", count: 1 }]);
  expect(log.bytes).toBeGreaterThan(0);
  expect(box.run(["status"]).stdout).toContain("1 payload could not be read");
});
