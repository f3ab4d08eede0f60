import { posix } from "node:path";
import { turnsOf } from "./steps.js";

const REJECTION = "The user doesn't want to proceed with this tool use. The tool use was rejected.";

const TOOL_USES = {
  shell: ({ command }) => ({ name: "Bash", input: { command } }),
  read: ({ path }, root) => ({ name: "Read", input: { file_path: posix.resolve(root, path) } }),
  search: ({ pattern }) => ({ name: "Grep", input: { pattern, path: "src" } }),
  fetch: ({ url }) => ({ name: "WebFetch", input: { url, prompt: "Summarise this page." } }),
  tool: ({ name, input }) => ({ name, input }),
  edit: ({ path, before, after }, root) => ({
    name: "Edit",
    input: { file_path: posix.resolve(root, path), old_string: before, new_string: after },
  }),
};

function resultOf({ rejected, exitCode, output = "" }) {
  if (rejected === true) return { content: `${REJECTION} STOP what you are doing.`, is_error: true };
  if (rejected) {
    return {
      content: `${REJECTION} To tell you how to proceed, the user said:\n${rejected}`,
      is_error: true,
    };
  }
  return exitCode ? { content: `Exit code ${exitCode}\n${output}`, is_error: true } : { content: output };
}

/** One session as Claude Code saves it. */
export function claudeTranscript(session, { root, random, clock }) {
  const sessionId = random.uuid();
  const records = [];

  function add(type, message) {
    const links = { parentUuid: records.at(-1)?.uuid ?? null, uuid: random.uuid() };
    const place = { sessionId, cwd: root, gitBranch: session.branch };
    records.push({ type, ...links, timestamp: clock(), ...place, message: { role: type, ...message } });
  }

  function respond(block, stopReason) {
    const usage = {
      input_tokens: random.between(3, 400),
      cache_read_input_tokens: 12_000 + 600 * records.length,
      output_tokens: random.between(60, 700),
    };
    add("assistant", { id: `msg_${random.hex(12)}`, content: [block], stop_reason: stopReason, usage });
  }

  for (const turn of turnsOf(session.steps)) {
    add("user", { content: turn.text });
    for (const call of turn.calls) {
      const id = `toolu_${random.hex(12)}`;
      respond({ type: "tool_use", id, ...TOOL_USES[call.kind](call, root) }, "tool_use");
      add("user", { content: [{ type: "tool_result", tool_use_id: id, ...resultOf(call) }] });
    }
    respond({ type: "text", text: "Done." }, "end_turn");
  }
  return { file: `claude/${sessionId}.jsonl`, records };
}
