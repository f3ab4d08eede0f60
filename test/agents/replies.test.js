import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { DIALECTS } from "./dialects.js";

const RULES = `rules:
  - { id: no-reboot, match: { run: reboot } }
  - { id: ask-first, match: { run: deploy }, action: ask }
  - { id: tested-turns, finally: { run: npm test } }
`;

const naming = (text) => expect.stringContaining(text);
const nested = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } });
const both = (event, fields) => ({ ...fields, ...nested(event, fields) });
const permission = (permissionDecision, reason) => ({ permissionDecision, permissionDecisionReason: reason });
const denial = (reason) => ({ decision: "deny", reason });
const block = (reason) => ({ decision: "block", reason });

const CLAUDE = {
  deny: (reason) => nested("PreToolUse", permission("deny", reason)),
  sendBack: block,
  context: (additionalContext) => nested("SessionStart", { additionalContext }),
};
const COPILOT = {
  pass: {},
  deny: (reason) => both("PreToolUse", permission("deny", reason)),
  ask: (reason) => both("PreToolUse", permission("ask", reason)),
  sendBack: (reason) => both("Stop", block(reason)),
  context: (additionalContext) => both("SessionStart", { additionalContext }),
};
const PLUGIN = {
  pass: { answer: "pass" },
  deny: (reason) => ({ answer: "deny", reason }),
  sendBack: (reason) => ({ answer: "deny", reason }),
  context: (context) => ({ answer: "pass", context }),
};
const pluginAsk = (reason) => ({ answer: "ask", reason });

/** With no `pass` the hook prints nothing. With no `ask` a question is a refusal that names `approve`. */
const SHAPES = {
  claude: { ...CLAUDE, ask: (reason) => nested("PreToolUse", permission("ask", reason)) },
  codex: CLAUDE,
  qwen: { ...CLAUDE, ask: (reason) => nested("PreToolUse", permission("ask", reason)) },
  droid: CLAUDE,
  pi: { ...PLUGIN, ask: pluginAsk },
  gemini: { pass: {}, deny: denial, sendBack: denial, context: CLAUDE.context },
  cursor: {
    deny: (reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
    sendBack: (reason) => ({ followup_message: reason }),
    context: (context) => ({ additional_context: context }),
  },
  copilot: COPILOT,
  "copilot in camelCase": {
    pass: {},
    deny: (reason) => permission("deny", reason),
    ask: (reason) => permission("ask", reason),
    sendBack: block,
    context: (additionalContext) => ({ additionalContext }),
  },
  vscode: COPILOT,
  hermes: { pass: {}, deny: block, sendBack: block, context: (context) => ({ context }) },
  vibe: {
    deny: denial,
    sendBack: denial,
    context: (context) => ({ hook_specific_output: { additional_context: context } }),
  },
  "opencode 1": PLUGIN,
  "opencode 2": { ...PLUGIN, ask: pluginAsk },
  cline: { ...PLUGIN, ask: pluginAsk, sendBack: undefined },
  "cline's file hooks": { pass: {}, deny: (errorMessage) => ({ cancel: true, errorMessage }) },
};

function enforcing(name) {
  const box = sandbox({ rules: RULES });
  const { agent, shell, in: speakIn } = DIALECTS[name];
  const say = speakIn(box.app);
  const send = (payload, flag = agent) => box.hook(payload, "--agent", flag, "--mode", "enforce");
  function replyTo(payload, flag) {
    const { status, stdout, stderr } = send(payload, flag);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout === "" ? undefined : JSON.parse(stdout);
  }
  return { box, say, send, replyTo, run: (command) => say.call(...shell(command)) };
}

test.each(Object.entries(SHAPES))("%s is answered in its own shape", (name, shape) => {
  const { box, say, replyTo, run } = enforcing(name);
  if (shape.context) expect(replyTo(say.start())).toEqual(shape.context(naming("no-reboot")));
  expect(replyTo(run("ls"))).toEqual(shape.pass);
  expect(replyTo(run("reboot"))).toEqual(shape.deny(naming("no-reboot")));
  expect(replyTo(run("deploy"))).toEqual(
    shape.ask?.(naming("ask-first")) ?? shape.deny(naming("hindcast approve")),
  );

  const sendBack = replyTo(say.stop());
  expect(sendBack).toEqual(shape.sendBack?.(naming("tested-turns")) ?? shape.pass);
  expect(box.events().findLast(({ kind }) => kind === "turn-end").given).toMatchObject({
    fired: ["tested-turns"],
    blocked: shape.sendBack !== undefined,
  });
});

test.each(["gemini", "cursor", "copilot", "vibe", "opencode 1", "qwen", "droid"])(
  "a send-back that %s repeats as a prompt starts no turn",
  (name) => {
    const { box, say, replyTo } = enforcing(name);
    replyTo(say.prompt("Tidy up."));
    const sendBack = replyTo(say.stop());
    replyTo(say.prompt(sendBack.reason ?? sendBack.followup_message));
    expect(box.events().filter(({ kind }) => kind === "prompt")).toHaveLength(1);
  },
);

test.each(["cursor", "copilot", "vscode"])(
  "%s gets its own shape from a hook in Claude Code's settings",
  (name) => {
    const { box, replyTo, run } = enforcing(name);
    const call = run("reboot");
    expect(replyTo(call, "claude")).toEqual(SHAPES[name].deny(naming("no-reboot")));
    expect(replyTo(call)).toEqual(SHAPES[name].deny(naming("no-reboot")));
    expect(box.events().filter(({ kind }) => kind === "call")).toMatchObject([{ agent: name }]);
  },
);

describe("Cursor's events for one kind of tool", () => {
  test("a shell call that fires two events is one call, and a repeat is another", () => {
    const { box, say, run } = enforcing("cursor");
    const twice = (command) => [run(command), say.event("beforeShellExecution", { command, cwd: box.app })];
    const answers = box.serve([...twice("ls"), ...twice("ls"), ...twice("reboot")], "--mode", "enforce");
    expect(answers.map(({ answer }) => answer)).toEqual(["pass", "pass", "pass", "pass", "deny", "deny"]);
    expect(box.events().filter(({ kind }) => kind === "call")).toHaveLength(3);
  });

  test("each is judged when it comes alone, and a shell's can ask", () => {
    const { box, say, replyTo } = enforcing("cursor");
    box.write(
      "hindcast.yaml",
      `${RULES}  - { id: no-notes, match: [{ reads: notes.txt }, { tool: mcp__demo__* }] }\n`,
    );
    const mcp = { tool_name: "echo_text", tool_input: '{"text":"hi"}', mcp_server_name: "demo" };
    expect(replyTo(say.event("beforeShellExecution", { command: "deploy" })).permission).toBe("ask");
    expect(replyTo(say.event("beforeMCPExecution", mcp)).permission).toBe("deny");
    expect(
      replyTo(say.event("beforeReadFile", { file_path: `${box.app}/notes.txt`, content: "a" })).permission,
    ).toBe("deny");
  });
});

describe("any other harness", () => {
  test("reads exit 2 as a refusal or a question, with the reason on stderr", () => {
    const { box, run } = enforcing("generic");
    const send = (command) => box.hook(run(command), "--mode", "enforce");
    expect(send("ls")).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(send("reboot")).toMatchObject({ status: 2, stdout: "", stderr: naming("no-reboot") });
    expect(send("deploy")).toMatchObject({ status: 2, stdout: "", stderr: naming("ask-first") });
  });

  test("has a call that passed counted as finished, with its status unknown", () => {
    const { box, run } = enforcing("generic");
    box.write(
      "hindcast.yaml",
      `rules:
  - { id: ran, match: { run: git push }, requires: { run: npm test } }
  - { id: succeeded, match: { run: git push }, requires: { run: npm test, ok: true } }
`,
    );
    const fired = box.serve(["git push", "npm test", "git push"].map(run)).map((answer) => answer.fired);
    expect(fired).toEqual([["ran", "succeeded"], [], ["succeeded"]]);
  });
});

test("Vibe 2, which has no start or prompt hook, still has turns and is told the rules once", () => {
  const { box, say, replyTo, run } = enforcing("vibe");
  box.write(
    "hindcast.yaml",
    "rules: [{ id: one-build, match: { run: make }, limit: { calls: 1, scope: turn } }]",
  );
  function build() {
    const call = run("make");
    return replyTo(call) ?? replyTo({ ...call, hook_event_name: "post_tool", tool_status: "success" });
  }
  expect(build()).toEqual(SHAPES.vibe.context(naming("one-build")));
  expect(build()).toEqual(denial(naming("one-build")));
  replyTo(say.stop());
  expect(build()).toBeUndefined();
});
