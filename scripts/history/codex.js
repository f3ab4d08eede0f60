import { turnsOf } from "./steps.js";

const functionCall = (name, input) => ({ type: "function_call", name, arguments: JSON.stringify(input) });
const command = (cmd, extra) => functionCall("exec_command", { cmd, ...extra });
const ESCALATION = { sandbox_permissions: "require_escalated", justification: "This needs the network." };

const ITEMS = {
  shell: (call) => command(call.command, call.escalated && ESCALATION),
  read: ({ path }) => command(`sed -n '1,200p' ${path}`),
  search: ({ pattern }) => command(`rg -n '${pattern}' src`),
  fetch: ({ url }) => command(`curl -fsSL ${url}`, ESCALATION),
  tool: ({ name, input }) => functionCall(name, input),
  edit: ({ path, before, after }) => ({
    type: "custom_tool_call",
    name: "apply_patch",
    input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${before}\n+${after}\n*** End Patch\n`,
  }),
};

function outputOf({ kind, path, rejected, exitCode = 0, output = "" }) {
  if (rejected) return kind === "edit" ? "patch rejected by user" : "exec command rejected by user";
  if (kind === "edit") return `Exit code: 0\nOutput:\nSuccess. Updated the following files:\nM ${path}\n`;
  return `Wall time: 0.4 seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`;
}

/** One session as Codex saves it. */
export function codexTranscript(session, { root, random, clock }) {
  const id = random.uuid();
  const records = [];
  const total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, total_tokens: 0 };
  const add = (type, payload) => records.push({ timestamp: clock(), type, payload });

  function spendTokens(responses) {
    const [input, output] = [random.between(14_000, 30_000), random.between(100, 600)];
    const last = {
      input_tokens: responses * input,
      cached_input_tokens: responses * (input - 900),
      output_tokens: responses * output,
      total_tokens: responses * (input + output),
    };
    for (const [name, tokens] of Object.entries(last)) total[name] += tokens;
    add("event_msg", {
      type: "token_count",
      info: { total_token_usage: { ...total }, last_token_usage: last },
    });
  }

  add("session_meta", {
    id,
    cwd: root,
    originator: "codex_cli_rs",
    source: "cli",
    git: { branch: session.branch },
  });
  for (const turn of turnsOf(session.steps)) {
    add("event_msg", { type: "task_started" });
    add("turn_context", { cwd: root, approval_policy: "on-request" });
    add("response_item", {
      type: "message",
      role: "user",
      content: [{ type: "input_text", text: turn.text }],
    });
    add("event_msg", { type: "user_message", message: turn.text });
    for (const call of turn.calls) {
      const item = { ...ITEMS[call.kind](call), call_id: `call_${random.hex(12)}` };
      add("response_item", item);
      add("response_item", { type: `${item.type}_output`, call_id: item.call_id, output: outputOf(call) });
    }
    spendTokens(turn.calls.length + 1);
    add("event_msg", { type: "task_complete", last_agent_message: "Done." });
  }
  const began = records[0].timestamp.slice(0, 19).replaceAll(":", "-");
  return { file: `codex/rollout-${began}-${id}.jsonl`, records };
}
