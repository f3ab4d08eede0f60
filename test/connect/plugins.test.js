// Loads each installed plugin in a process of its own and calls it as its agent does.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { machine, USER_FILES } from "./support.js";

const RULES = `rules:
  - { id: no-rm, match: { run: rm }, mode: enforce }
  - { id: ask-curl, match: { run: curl }, action: ask, mode: enforce }
  - { id: tested, finally: { run: npm test }, mode: enforce }
`;

function connected(agent) {
  const box = machine({ rules: RULES });
  box.connect(agent);
  fs.copyFileSync(box.inHome(USER_FILES[agent]), box.inHome("plugin.mjs"));
  function drive(driver) {
    const source = `import plugin from "../plugin.mjs"; console.log(JSON.stringify(await (${driver})(plugin, process.cwd())))`;
    const options = { cwd: box.app, env: { ...box.env, PATH: "/usr/bin:/bin" }, encoding: "utf8" };
    const { stdout, stderr } = spawnSync(process.execPath, [box.write("driver.mjs", source)], options);
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  }
  return { ...box, drive, kinds: () => box.events().flatMap((event) => (event.agent ? [event.kind] : [])) };
}

async function asOpenCode1(plugin, directory) {
  const sentBack = [];
  const client = { session: { promptAsync: ({ body }) => sentBack.push(body.parts[0].text) } };
  await plugin.setup({});
  const hooks = await plugin.server({ client, directory });
  const sessionID = "ses_1";
  const call = (callID, command) =>
    hooks["tool.execute.before"]({ tool: "bash", sessionID, callID }, { args: { command } }).catch(
      (error) => error.message,
    );
  await hooks["chat.message"](
    { sessionID },
    { message: { id: "m1" }, parts: [{ type: "text", text: "tidy" }] },
  );
  const output = { system: [] };
  await hooks["experimental.chat.system.transform"]({ sessionID }, output);
  await hooks.event({ event: { type: "message.part.delta", properties: { sessionID } } });
  const answers = [await call("c1", "ls"), await call("c2", "rm a")];
  await hooks.event({ event: { type: "session.idle", properties: { sessionID } } });
  await hooks.dispose();
  return { answers, sentBack, system: output.system, names: Object.keys(hooks) };
}

test("OpenCode 1 is told the rules, refused and sent back, and chatter is dropped", () => {
  const box = connected("opencode");
  const { answers, sentBack, system, names } = box.drive(asOpenCode1);
  expect(answers).toEqual([null, expect.stringContaining("no-rm")]);
  expect(sentBack).toEqual([expect.stringContaining("tested")]);
  expect(system).toEqual([expect.stringContaining("no-rm")]);
  expect(names).not.toContain("chat.params");
  expect(box.kinds()).toEqual(["prompt", "call", "call", "turn-end", "session-end"]);
});

test("a plugin whose launcher is gone lets every call through", () => {
  const box = connected("opencode");
  fs.rmSync(box.dir, { recursive: true });
  expect(box.drive(asOpenCode1)).toMatchObject({ answers: [null, null], sentBack: [], system: [] });
});

test("OpenCode 2 asks through its permission check, and never weakens a denial", () => {
  const result = connected("opencode").drive(async (plugin, directory) => {
    const hooks = {};
    const area = { hook: (name, run) => void (hooks[name] = run) };
    const event = { async *subscribe() {} };
    const close = await plugin.setup({
      location: { directory },
      tool: area,
      permission: area,
      session: area,
      event,
    });
    async function call(id, command, effect) {
      await hooks["execute.before"]({ tool: "shell", sessionID: "ses_1", id, input: { command } });
      const request = { source: { id }, effect };
      await hooks.evaluate(request);
      return request.effect;
    }
    const effects = [
      await call("c1", "ls", "allow"),
      await call("c2", "curl a", "allow"),
      await call("c3", "curl b", "deny"),
    ];
    const refusal = await call("c4", "rm a", "allow").catch((error) => error.message);
    await close();
    return { effects, refusal };
  });
  expect(result).toEqual({ effects: ["allow", "ask", "deny"], refusal: expect.stringContaining("no-rm") });
});

test("Cline skips a refused call, and its snapshots of the conversation stay behind", () => {
  const box = connected("cline");
  const replies = box.drive(async ({ setup, hooks }, cwd) => {
    setup({}, { cwd, session: { sessionId: "s1" } });
    const message = (text) => ({ id: text, role: "user", content: [{ type: "text", text }] });
    const snapshot = {
      agentId: "a1",
      messages: [message("EARLIER"), message('<user_input mode="act">tidy</user_input>')],
    };
    const call = (toolCallId, command) => {
      const input = { commands: [command] };
      return hooks.beforeTool({ snapshot, toolCall: { toolCallId, toolName: "run_commands", input }, input });
    };
    const found = [await hooks.beforeRun({ snapshot }), await call("c1", "ls"), await call("c2", "rm a")];
    await hooks.afterRun({ snapshot, result: { status: "completed", messages: snapshot.messages } });
    return found;
  });
  expect(replies).toEqual([
    { appendContext: expect.stringContaining("no-rm") },
    null,
    { skip: true, reason: expect.stringContaining("no-rm") },
  ]);
  expect(box.kinds()).toEqual(["session-start", "prompt", "call", "call", "turn-end"]);
  expect(JSON.stringify(box.events())).not.toContain("EARLIER");
});

async function askingAsPi(plugin, cwd) {
  const handlers = {};
  plugin({ on: (name, handler) => (handlers[name] = handler) });
  const sessionManager = { getSessionId: () => "s1" };
  async function isBlocked(toolCallId, hasUI, agrees) {
    const ctx = { cwd, hasUI, ui: { confirm: async () => agrees }, sessionManager };
    const reply = await handlers.tool_call(
      { toolName: "bash", toolCallId, input: { command: "curl a.org" } },
      ctx,
    );
    return reply?.block ?? false;
  }
  return [
    await isBlocked("c1", true, true),
    await isBlocked("c2", true, false),
    await isBlocked("c3", false),
  ];
}

test("pi's extension puts a question to the person, and records a no as their rejection", () => {
  const box = connected("pi");
  expect(box.drive(askingAsPi)).toEqual([false, true, true]);
  expect(box.events().flatMap(({ outcome }) => outcome ?? [])).toEqual(["rejected"]);
});
