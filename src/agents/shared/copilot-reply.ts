import { asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Reply, Response } from "../agent.ts";
import { jsonReply, reasonOf, sendBackText } from "./replies.ts";

function replyFields(response: Response, isTurnEnd: boolean): JsonObject | undefined {
  if (response.answer === "pass")
    return response.context ? { additionalContext: response.context } : undefined;
  if (isTurnEnd) return { decision: "block", reason: sendBackText(response) };
  return { permissionDecision: response.answer, permissionDecisionReason: reasonOf(response) };
}

/**
 * Copilot CLI reads a reply's fields at the top, and VS Code reads them nested. Both run the hooks in the
 * same files, with payloads that are hard to tell apart, so the fields go in both places.
 */
export function copilotReply(response: Response, payload: JsonObject, isTurnEnd: boolean): Reply {
  const fields = replyFields(response, isTurnEnd);
  const isCamelCase = payload.hook_event_name === undefined && payload.sessionId !== undefined;
  const hookEventName = asText(payload.hook_event_name) ?? "PreToolUse";
  if (!fields || isCamelCase) return jsonReply(asObject(fields));
  return jsonReply({ ...fields, hookSpecificOutput: { hookEventName, ...fields } });
}
