// Draws sessions from transcripts, and plays them again as a history of any size.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const OUTPUT_BYTES = 300;
const STEP_MS = 4000;
const ROOT = "@ROOT@";

function textOf(value) {
  return typeof value === "string" ? value : JSON.stringify(value ?? "");
}

/** Claude Code's calls as they are, and the shell lines of other agents. */
function callOf({ agent, payload, facts }) {
  const command = payload.tool_input?.cmd ?? payload.tool_input?.command;
  if (agent !== "claude" && (typeof command !== "string" || payload.tool_name === "apply_patch"))
    return undefined;
  const [tool, input] = agent === "claude" ? [payload.tool_name, payload.tool_input] : ["Bash", { command }];
  const json = JSON.stringify(input ?? {});
  return {
    tool,
    command: tool === "Bash" ? command : undefined,
    input: facts.root ? json.replaceAll(facts.root, ROOT) : json,
    output: "",
  };
}

/** `place` has imported the transcripts. A session is a list of calls and prompts. */
export function sessionsIn(place) {
  const sessions = new Map();
  const calls = new Map();
  for (const line of place.hindcast(["export", "--all-projects"]).stdout.trim().split("\n")) {
    const event = JSON.parse(line);
    const steps = sessions.get(event.session) ?? [];
    sessions.set(event.session, steps);
    const call = event.kind === "call" ? callOf(event) : calls.get(`${event.project} ${event.about}`);
    if (event.kind === "prompt") steps.push({ prompt: textOf(event.payload.prompt).slice(0, OUTPUT_BYTES) });
    if (event.kind === "call" && call) steps.push(call);
    if (event.kind === "call") calls.set(`${event.project} ${event.seq}`, call);
    if (event.kind === "result" && call)
      Object.assign(call, {
        output: textOf(event.payload.tool_response),
        failed: event.outcome === "failed",
      });
  }
  return [...sessions.values()].filter((steps) => steps.some((step) => step.tool));
}

const inputOf = (call, cwd) => JSON.parse(call.input.replaceAll(ROOT, cwd));
const newCallId = () => `toolu_${randomUUID().replaceAll("-", "").slice(0, 24)}`;

function* recordsOf(step, cwd) {
  if (!step.tool) return yield { type: "user", message: { role: "user", content: step.prompt } };
  const id = newCallId();
  const use = { type: "tool_use", id, name: step.tool, input: inputOf(step, cwd) };
  const result = {
    type: "tool_result",
    tool_use_id: id,
    content: step.output.slice(0, OUTPUT_BYTES),
    is_error: step.failed,
  };
  yield {
    type: "assistant",
    message: {
      id: `msg_${id}`,
      role: "assistant",
      content: [use],
      usage: { input_tokens: 900, output_tokens: 80 },
    },
  };
  yield { type: "user", message: { role: "user", content: [result] } };
}

/** Writes Claude Code transcripts of `count` calls. About three sessions run side by side. */
export function writeHistory(sessions, count, cwd, folder) {
  fs.mkdirSync(folder);
  let start = Date.now() - count * STEP_MS - 86_400_000;
  for (let index = 0, written = 0; written < count; index++) {
    const sessionId = randomUUID();
    const lines = [];
    for (const step of sessions[index % sessions.length]) {
      if (written === count) break;
      if (step.tool) written++;
      for (const record of recordsOf(step, cwd)) {
        const timestamp = new Date(start + lines.length * STEP_MS).toISOString();
        const envelope = {
          parentUuid: randomUUID(),
          isSidechain: false,
          userType: "external",
          cwd,
          sessionId,
          version: "2.1.0",
          gitBranch: "topic",
        };
        lines.push(JSON.stringify({ ...envelope, ...record, uuid: randomUUID(), timestamp }));
      }
    }
    start += (lines.length * STEP_MS) / 3;
    fs.writeFileSync(path.join(folder, `${sessionId}.jsonl`), `${lines.join("\n")}\n`);
  }
}

/** The two hook payloads of a call, as lines. */
export function payloadsOf(call, cwd, session) {
  const common = {
    session_id: session,
    transcript_path: `/home/dev/.claude/projects/app/${session}.jsonl`,
    cwd,
    permission_mode: "default",
    tool_name: call.tool,
    tool_input: inputOf(call, cwd),
    tool_use_id: newCallId(),
  };
  const after = {
    ...common,
    hook_event_name: "PostToolUse",
    tool_response: { stdout: call.output, stderr: "" },
  };
  return [{ ...common, hook_event_name: "PreToolUse" }, after].map(
    (payload) => `${JSON.stringify(payload)}\n`,
  );
}
