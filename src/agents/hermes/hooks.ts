import { asObject, asText, isObject, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading, Reply, Response } from "../agent.ts";
import { jsonReply, reasonOf } from "../shared/replies.ts";
import { endingOf, tokensOf } from "./records.ts";

export function claims(payload: JsonObject): boolean {
  const event = asText(payload.hook_event_name);
  return event !== undefined && (isObject(payload.extra) || /^(pre|post)_(tool|llm)_call$/.test(event));
}

function resultEnding(tool: string | undefined, extra: JsonObject): Ending {
  if (extra.status === "blocked") return { outcome: "denied" };
  const ending = endingOf(tool, extra.result);
  const hasFailed = extra.status !== undefined && extra.status !== "ok";
  return hasFailed && (ending.outcome === "ok" || ending.outcome === "unknown")
    ? { outcome: "failed" }
    : ending;
}

function readEvent(payload: JsonObject, extra: JsonObject): Reading {
  const callId = asText(extra.tool_call_id);
  const call = { callId, tool: asText(payload.tool_name), input: payload.tool_input ?? undefined };
  switch (payload.hook_event_name) {
    case "on_session_start":
      return { kind: "session-start" };
    case "on_session_finalize":
      return { kind: "session-end" };
    case "pre_llm_call":
      return {
        kind: "prompt",
        prompt: asText(extra.user_message),
        takesContext: extra.is_first_turn !== false,
      };
    case "pre_tool_call":
      return { kind: "call", ...call };
    case "post_tool_call":
      return { kind: "result", ...call, output: extra.result, ending: resultEnding(call.tool, extra) };
    case "pre_approval_request":
      return { kind: "permission", callId };
    case "post_approval_response":
      return extra.choice === "deny" && callId
        ? { kind: "other", alsoEnded: [{ callId, outcome: "rejected" }] }
        : { kind: "other" };
    case "post_api_request":
      return { kind: "tokens", tokens: tokensOf(asObject(extra.usage)), model: asText(extra.model) };
    case "subagent_start":
      return {
        kind: "other",
        session: asText(extra.child_session_id),
        parentSession: asText(payload.session_id),
      };
    // Only this one can send the agent back, and it fires only on a turn that edited files.
    case "pre_verify":
      return { kind: "turn-end", output: extra.final_response };
    // Despite its name, it fires at the end of every turn.
    case "on_session_end":
      return { kind: extra.completed === false ? "other" : "turn-end", isFinal: true };
    default:
      return { kind: "other" };
  }
}

export function read(payload: JsonObject): Reading {
  const extra = asObject(payload.extra);
  const session = asText(payload.session_id) ?? asText(extra.session_key);
  const repeats = [extra.conversation_history, extra.request_messages, extra.request, extra.response];
  return { session, cwd: asText(payload.cwd), repeats, ...readEvent(payload, extra) };
}

/** Hermes does not know the word "deny". */
export function reply(response: Response): Reply {
  if (response.answer === "pass") return jsonReply({ context: response.context });
  return jsonReply({ decision: "block", reason: reasonOf(response) });
}
