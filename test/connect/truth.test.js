// `status` says so whenever an agent's hooks do not run. Files under /etc are tried in test/agents-e2e.
import fs from "node:fs";
import path from "node:path";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { repository } from "../support/sandbox.js";
import { machine, USER_FILES } from "./support.js";

const statesOf = (box) =>
  Object.fromEntries(
    box
      .json("status")
      .connections.flatMap(({ agent, scope, state }) =>
        scope === "user" && state !== "not connected" ? [[agent, state]] : [],
      ),
  );

test("each agent's own switch is found, and makes the check fail", () => {
  const box = machine();
  const agents = ["claude", "gemini", "opencode", "cline", "qwen", "pi", "droid", "vscode"];
  box.connect(...agents);
  expect(new Set(Object.values(statesOf(box)))).toEqual(new Set(["wired"]));
  box.write(".claude/settings.json", { env: { CLAUDE_CODE_SIMPLE: "1" } });
  box.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH = box.put("system.json", { hooksConfig: { enabled: false } });
  box.write("opencode.jsonc", '// Ours\n{ "plugins": ["-hindcast"] }');
  box.put(".cline/data/settings/global-settings.json", { disabledPlugins: [box.inHome(USER_FILES.cline)] });
  box.write(".qwen/settings.json", { disableAllHooks: true });
  box.put(".pi/agent/settings.json", { extensions: ["-extensions/hindcast.js"] });
  box.write(".factory/hooks.json", { hooksDisabled: true });
  box.write(".vscode/settings.json", { "chat.useHooks": false });
  expect(statesOf(box)).toEqual({
    ...Object.fromEntries(agents.map((agent) => [agent, "switched off"])),
    copilot: "wired",
  });
  expect(box.run(["status", "claude"]).status).toBe(1);
  expect(box.run(["status", "claude", "--line"]).stdout).toBe("hindcast: switched off\n");
});

test("an early Vibe needs its flag, and its own names for the hooks", () => {
  const box = machine();
  box.put("venv/lib/python3.12/site-packages/mistral_vibe-2.18.4.dist-info/METADATA", "");
  fs.mkdirSync(box.inHome("bin"));
  fs.symlinkSync(box.put("venv/bin/vibe", ""), box.inHome("bin/vibe"));
  expect(box.connect("vibe").connections[0].manualSteps).toEqual([
    expect.stringContaining("enable_experimental_hooks"),
  ]);
  box.put(".vibe/config.toml", "enable_experimental_hooks = true\n");
  expect(box.connection("vibe").state).toBe("wired");
  expect(box.read(USER_FILES.vibe)).toContain("before_tool");
});

test("the line does not say enforcing once the package has moved", () => {
  const box = machine();
  box.connect("claude", "--enforce");
  const line = () => box.run(["status", "claude", "--line"]).stdout;
  expect(line()).toMatch(/enforcing/);
  fs.writeFileSync(box.launcher, box.read(box.launcher).replaceAll(repository, box.inHome("gone")));
  expect(line()).toBe("hindcast: broken\n");
});

test("sessions that the hook never saw are named, unless they were not its to see", () => {
  const box = machine();
  const ran = (sessionId) => {
    const content = [{ type: "tool_use", id: `${sessionId}-1`, name: "Bash", input: { command: "ls" } }];
    const record = {
      type: "assistant",
      sessionId,
      cwd: box.app,
      timestamp: new Date(),
      message: { content },
    };
    box.put(`.claude/projects/app/${sessionId}.jsonl`, `${JSON.stringify(record)}\n`);
  };
  const seen = (id) => {
    box.serve(
      claudeSession(box.app)
        .ran("ls")
        .map((payload) => ({ ...payload, session_id: id })),
    );
    ran(id);
  };
  const outcome = () => {
    const { ok, connections } = box.json("status", "claude");
    return [ok, connections[0].state, connections[0].unseenSessions];
  };
  ran("before");
  box.connect("claude", "--off");
  ran("while-off");
  box.run(["mode", "observe"]);
  seen("first");
  expect(outcome()).toEqual([true, "wired", []]);

  ran("bare");
  box.run(["mode", "enforce"]);
  expect(outcome()).toEqual([false, "broken", ["bare"]]);
  expect(box.run(["status"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("saw nothing of 1 session"),
  });
  seen("later");
  expect(outcome()).toEqual([false, "wired", ["bare"]]);
  box.connect("claude");
  expect(outcome()).toEqual([true, "wired", []]);
});

test("--managed prints an entry that works for a user with a launcher and for one without", () => {
  const box = machine({ rules: "rules: [{ id: no-reboot, match: { run: reboot } }]" });
  const before = box.snapshot();
  const [claude, codex] = box.json("connect", "--managed", "--enforce").entries;
  expect([path.basename(claude.file), codex.file]).toEqual(["hindcast.json", "/etc/codex/requirements.toml"]);
  expect(parseToml(codex.text)).toMatchObject({ features: { hooks: true }, hooks: { PreToolUse: [{}] } });
  expect(box.snapshot()).toEqual(before);

  const { command } = JSON.parse(claude.text).hooks.PreToolUse[0].hooks[0];
  const answer = () => box.runHook(command, claudeSession(box.app).ran("reboot")[0]).stdout;
  expect(answer()).toContain('"deny"');
  fs.rmSync(box.launcher);
  expect(answer()).toContain('"deny"');
  for (const words of [["gemini", "--managed"], ["--managed", "--write"], ["status"]]) {
    expect(box.run(["connect", ...words])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/managed|hindcast status/),
    });
  }
});

test("Droid's entry goes where the person keeps their hooks, and hides none of them", () => {
  const box = machine();
  const own = [{ hooks: [{ type: "command", command: "notify" }] }];
  box.put(".factory/hooks.json", { PreToolUse: own });
  const before = box.snapshot();
  expect(box.connect("droid").connections[0]).toMatchObject({
    state: "wired",
    file: box.inHome(".factory/hooks.json"),
  });
  expect(box.settings(".factory/hooks.json").PreToolUse).toHaveLength(2);
  box.json("disconnect");
  expect(box.snapshot()).toEqual(before);

  box.put(USER_FILES.droid, { hooks: { Stop: own } });
  expect(box.run(["connect", "droid", "--write"]).stderr).toContain("would stop running your Stop hooks");
});
