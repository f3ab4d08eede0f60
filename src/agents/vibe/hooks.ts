import { asNumber, asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading, Reply, Response } from "../agent.ts";
import { jsonReply, reasonOf, sendBackText, SILENCE, userMessage } from "../shared/replies.ts";
import { exitedWith } from "../shared/values.ts";

/** Versions 2.15 to 2.20 had other names. */
const PRESENT_NAMES = new Map([
  ["before_tool", "pre_tool"],
  ["after_tool", "post_tool"],
  ["post_agent_turn", "post_agent"],
]);

function eventOf(payload: JsonObject): string {
  const name = asText(payload.hook_event_name) ?? "";
  return PRESENT_NAMES.get(name) ?? name;
}

export function claims(payload: JsonObject): boolean {
  return /^((pre|post)_(tool|agent|llm)|session_(start|end)|notification)$/.test(eventOf(payload));
}

function endingOf(payload: JsonObject): Ending {
  const output = asObject(payload.tool_output);
  const exitCode = asNumber(output.returncode) ?? asNumber(output.exit_code);
  if (exitCode) return exitedWith(exitCode);
  if (payload.tool_status !== "success") return { outcome: "failed" };
  return { outcome: payload.tool_name === "process.start" ? "unknown" : "ok", exitCode };
}

function readEvent(payload: JsonObject): Reading {
  const call = {
    callId: asText(payload.tool_call_id),
    tool: asText(payload.tool_name),
    input: payload.tool_input,
  };
  switch (eventOf(payload)) {
    case "session_start":
      return { kind: "session-start", takesContext: true };
    case "session_end":
      return { kind: "session-end" };
    case "pre_agent":
      return userMessage(asText(payload.prompt));
    case "pre_tool":
      return { kind: "call", ...call };
    // Version 2 has no earlier event whose reply reaches the model.
    case "post_tool":
      return {
        kind: "result",
        ...call,
        output: payload.tool_error || payload.tool_output,
        repeats: [payload.tool_output_text, payload.tool_error && payload.tool_output],
        ending: endingOf(payload),
        takesContext: true,
      };
    case "notification":
      return { kind: payload.notification_type === "approval_requested" ? "permission" : "other" };
    case "post_agent":
      return { kind: "turn-end" };
    default:
      return { kind: "other" };
  }
}

/** A fork has a `parent_session_id` too, but only a subagent's transcript lies in an `agents` folder. */
function parentOf(payload: JsonObject): string | undefined {
  const isSubagent = /[\\/]agents[\\/][^\\/]+[\\/][^\\/]+$/.test(asText(payload.transcript_path) ?? "");
  return isSubagent ? asText(payload.parent_session_id) : undefined;
}

export function read(payload: JsonObject): Reading {
  return {
    session: asText(payload.session_id),
    parentSession: parentOf(payload),
    cwd: asText(payload.cwd),
    ...readEvent(payload),
  };
}

export function reply(response: Response, payload: JsonObject): Reply {
  if (response.answer === "pass") {
    return response.context
      ? jsonReply({ hook_specific_output: { additional_context: response.context } })
      : SILENCE;
  }
  const reason = eventOf(payload) === "post_agent" ? sendBackText(response) : reasonOf(response);
  return jsonReply({ decision: "deny", reason });
}
