// Builds small transcripts in Claude Code's and Codex's formats.
import { parseLines } from "../support/sandbox.js";

const START = Date.parse("2026-03-01T10:00:00Z");
let ids = 0;

/** As long as a provider's, and so unique. */
const newId = (prefix) => `${prefix}_${String(++ids).padStart(24, "0")}`;

export const linesOf = (records) =>
  records
    .flat(Infinity)
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");

function clock(minute) {
  let ticks = 0;
  return () => new Date(START + minute * 60_000 + 1000 * ticks++).toISOString();
}

export function claudeTranscript(cwd, sessionId = "s1", { minute = 0, ...common } = {}) {
  const now = clock(minute);
  const record = (type, fields) => ({
    type,
    sessionId,
    cwd,
    gitBranch: "topic",
    uuid: newId("uuid"),
    timestamp: now(),
    ...common,
    ...fields,
  });
  const response = (content, message) =>
    record("assistant", { message: { id: newId("msg"), role: "assistant", content, ...message } });

  function call(name, input, id = newId("toolu")) {
    const block = { type: "tool_use", id, name, input };
    const result = (content, flags) =>
      record("user", { message: { content: [{ type: "tool_result", tool_use_id: id, content, ...flags }] } });
    return {
      id,
      block,
      made: response([block], { usage: { input_tokens: 10, output_tokens: 5 } }),
      ok: (text = "") => result(text),
      error: (text) => result(text, { is_error: true }),
    };
  }
  const shell = (command, id) => call("Bash", { command }, id);

  return {
    record,
    response,
    call,
    shell,
    ran: (...commands) => commands.map((command) => shell(command)).map((one) => [one.made, one.ok()]),
    user: (content, fields) => record("user", { message: { role: "user", content }, ...fields }),
    answer: (text = "Done.") => response([{ type: "text", text }], { stop_reason: "end_turn" }),
  };
}

export function codexRollout(cwd, id = "t1", { minute = 0, ...meta } = {}) {
  const now = clock(minute);
  const record = (type, payload) => ({ timestamp: now(), type, payload });
  const event = (type, fields) => record("event_msg", { type, ...fields });

  function call(name, input) {
    const call_id = newId("call");
    const isCustom = typeof input === "string";
    const type = isCustom ? "custom_tool_call" : "function_call";
    const fields = isCustom ? { input } : { arguments: JSON.stringify(input) };
    return {
      id: call_id,
      made: record("response_item", { type, name, call_id, ...fields }),
      output: (output) => record("response_item", { type: `${type}_output`, call_id, output }),
    };
  }

  function answered(name, input, output) {
    const one = call(name, input);
    return [one.made, one.output(output)];
  }

  const status = (line, text = "") => `Chunk ID: 1a\nWall time: 0.1 seconds\n${line}\nOutput:\n${text}`;
  return {
    meta: record("session_meta", { id, cwd, ...meta }),
    event,
    call,
    answered,
    status,
    ran: (cmd, exitCode = 0) =>
      answered("exec_command", { cmd }, status(`Process exited with code ${exitCode}`)),
    script: (source, text = "", state = "completed") =>
      answered("exec", source, `Script ${state}\nWall time 0.1 seconds\nOutput:\n${text}`),
    tokens: (total, input_tokens) =>
      event("token_count", {
        info: {
          total_token_usage: { total_tokens: total },
          last_token_usage: { input_tokens, output_tokens: 1 },
        },
      }),
  };
}

/** Every project's events. */
export const eventsIn = (box) => parseLines(box.run(["export", "--all-projects"]).stdout);

export const ofKind = (events, kind) => events.filter((event) => event.kind === kind);

/** Each call as `[command or tool, ...outcomes]`. */
export function callsIn(events) {
  return ofKind(events, "call").map(({ seq, project, payload }) => {
    const results = ofKind(events, "result").filter(
      (result) => result.about === seq && result.project === project,
    );
    const input = payload?.tool_input;
    return [input?.command ?? input?.cmd ?? payload?.tool_name, ...results.map(({ outcome }) => outcome)];
  });
}

/** Writes each list of records as a file, imports them all, and gives the result and the events. */
export function importAll(box, files, ...flags) {
  for (const [name, records] of Object.entries(files))
    box.write(`../history/${name}.jsonl`, linesOf(records));
  const result = box.json("import", "../history", ...flags);
  return { result, events: eventsIn(box) };
}
