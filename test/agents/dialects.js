// How each agent words a call, its result, a start, a prompt and a turn's end.

let calls = 0;
const nextId = () => `call_${++calls}`;
const TIME = "2026-11-01T10:00:00.000Z";

/** For agents whose events are flat objects with the tool's name and input at the top. */
function flat(fields, names, idKey, idOf = nextId) {
  const event = (name, more) => ({ ...fields, hook_event_name: name, ...more });
  return {
    event,
    call: (tool, input) =>
      event(names.call, { tool_name: tool, tool_input: input, ...(idKey && { [idKey]: idOf() }) }),
    start: () => event(names.start),
    prompt: (prompt) => event(names.prompt, { prompt }),
    stop: () => event(names.stop),
  };
}

const CLAUDE_NAMES = { call: "PreToolUse", start: "SessionStart", prompt: "UserPromptSubmit", stop: "Stop" };

function hermes(cwd) {
  const event = (name, extra, more) => ({ hook_event_name: name, session_id: "s1", cwd, extra, ...more });
  return {
    event,
    call: (tool, input) =>
      event("pre_tool_call", { tool_call_id: nextId() }, { tool_name: tool, tool_input: input }),
    start: () => event("pre_llm_call", { user_message: "go", is_first_turn: true }),
    stop: () => event("pre_verify", { attempt: 0 }),
  };
}

function copilotCamel(cwd) {
  const event = (fields) => ({ sessionId: "s1", timestamp: 1793527200000, cwd, ...fields });
  return {
    call: (toolName, toolArgs) => event({ toolName, toolArgs }),
    start: () => event({ source: "new" }),
    prompt: (prompt) => event({ prompt }),
    stop: () => event({ stopReason: "end_turn", stop_hook_active: false }),
  };
}

function opencode1(cwd) {
  const event = (hook, input, output) => ({ hook, input: { sessionID: "s1", ...input }, output, cwd });
  const prompt = (text) => event("chat.message", {}, { parts: [{ type: "text", text }] });
  return {
    call: (tool, args) => event("tool.execute.before", { tool, callID: nextId() }, { args }),
    start: () => prompt("go"),
    prompt,
    stop: () => ({
      hook: "event",
      input: { event: { type: "session.idle", properties: { sessionID: "s1" } } },
      cwd,
    }),
  };
}

function opencode2(cwd) {
  const event = (hook, input) => ({ hook, input: { sessionID: "s1", ...input }, cwd });
  return {
    call: (tool, input) => event("tool.execute.before", { tool, id: nextId(), input }),
    start: () => event("session.prompt", { prompt: { text: "go" } }),
    stop: () => event("session.experimental.idle"),
  };
}

function cline(cwd) {
  const event = (hook, ctx) => ({ hook, ctx: { snapshot: { agentId: "a1" }, ...ctx }, cwd, sessionId: "s1" });
  return {
    call: (toolName, input) => event("beforeTool", { toolCall: { toolCallId: nextId(), toolName }, input }),
    start: () => event("beforeRun"),
    stop: () => event("afterRun", { result: { status: "completed" } }),
  };
}

function clineFile(cwd) {
  const event = (hookName, fields) => ({ hookName, taskId: "s1", workspaceRoots: [cwd], ...fields });
  return {
    call: (name, input) => event("tool_call", { tool_call: { id: nextId(), name, input } }),
    stop: () => event("agent_end"),
  };
}

export const DIALECTS = {
  claude: {
    agent: "claude",
    shell: (command) => ["Bash", { command }],
    in: (cwd) =>
      flat(
        { session_id: "s1", cwd, transcript_path: "/h/.claude/projects/app/s1.jsonl" },
        CLAUDE_NAMES,
        "tool_use_id",
      ),
  },
  codex: {
    agent: "codex",
    shell: (command) => ["Bash", { command }],
    in: (cwd) =>
      flat({ session_id: "s1", cwd, turn_id: "u1", transcript_path: null }, CLAUDE_NAMES, "tool_use_id"),
  },
  gemini: {
    agent: "gemini",
    shell: (command) => ["run_shell_command", { command }],
    in: (cwd) =>
      flat(
        { session_id: "s1", cwd, timestamp: TIME },
        { call: "BeforeTool", start: "SessionStart", prompt: "BeforeAgent", stop: "AfterAgent" },
      ),
  },
  cursor: {
    agent: "cursor",
    shell: (command) => ["Shell", { command }],
    in: (cwd) =>
      flat(
        { conversation_id: "s1", cursor_version: "3.15.6", workspace_roots: [cwd], transcript_path: null },
        { call: "preToolUse", start: "sessionStart", prompt: "beforeSubmitPrompt", stop: "stop" },
        "tool_use_id",
      ),
  },
  copilot: {
    agent: "copilot",
    shell: (command) => ["Bash", { command }],
    in: (cwd) => flat({ session_id: "s1", cwd, timestamp: TIME }, CLAUDE_NAMES),
  },
  "copilot in camelCase": { agent: "copilot", shell: (command) => ["bash", { command }], in: copilotCamel },
  vscode: {
    agent: "vscode",
    shell: (command) => ["run_in_terminal", { command }],
    in: (cwd) =>
      flat(
        { session_id: "s1", cwd, timestamp: TIME, transcript_path: "/h/transcripts/s1.jsonl" },
        CLAUDE_NAMES,
        "tool_use_id",
        () => `${nextId()}__vscode-1`,
      ),
  },
  hermes: { agent: "hermes", shell: (command) => ["terminal", { command }], in: hermes },
  vibe: {
    agent: "vibe",
    shell: (command) => ["bash", { command }],
    in: (cwd) =>
      flat(
        { session_id: "s1", cwd, parent_session_id: null },
        { call: "pre_tool", start: "session_start", prompt: "pre_agent", stop: "post_agent" },
        "tool_call_id",
      ),
  },
  "opencode 1": { agent: "opencode", shell: (command) => ["bash", { command }], in: opencode1 },
  "opencode 2": { agent: "opencode", shell: (command) => ["shell", { command }], in: opencode2 },
  cline: { agent: "cline", shell: (command) => ["run_commands", { commands: [command] }], in: cline },
  "cline's file hooks": {
    agent: "cline",
    shell: (command) => ["run_commands", { commands: [command] }],
    in: clineFile,
  },
  qwen: {
    agent: "qwen",
    shell: (command) => ["run_shell_command", { command }],
    in: (cwd) =>
      flat(
        { session_id: "s1", cwd, timestamp: TIME, transcript_path: "/h/.qwen/projects/app/chats/s1.jsonl" },
        CLAUDE_NAMES,
        "tool_call_id",
      ),
  },
  pi: {
    agent: "pi",
    shell: (command) => ["bash", { command }],
    in: (cwd) => flat({ harness: "pi", session_id: "s1", cwd, has_ui: true }, CLAUDE_NAMES, "tool_use_id"),
  },
  droid: {
    agent: "droid",
    shell: (command) => ["Execute", { command }],
    in: (cwd) =>
      flat({ session_id: "s1", cwd, transcript_path: "/h/.factory/sessions/app/s1.jsonl" }, CLAUDE_NAMES),
  },
  generic: {
    agent: "generic",
    shell: (command) => ["Bash", { command }],
    in: (cwd) => ({ call: (tool, input) => ({ tool_name: tool, tool_input: input, session_id: "s1", cwd }) }),
  },
};
