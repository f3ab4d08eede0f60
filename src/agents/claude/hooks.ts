import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading } from "../agent.ts";
import { callIn, readClaudeShape, resultIn } from "../shared/claude-shape.ts";
import { endingOfError, endingOfSuccess, isInjected } from "./messages.ts";
import { textOf } from "../shared/values.ts";

export function readHook(payload: JsonObject): Reading {
  const reading = readClaudeShape(payload);
  switch (payload.hook_event_name) {
    case "UserPromptSubmit":
      return isInjected(reading.prompt ?? "") ? { ...reading, kind: "other" } : reading;
    case "PreSkillShellCommand":
      return { ...reading, ...callIn(payload), kind: "call" };
    case "PostToolUse":
      return { ...reading, ending: endingOfSuccess(reading.input, reading.output) };
    case "PostToolUseFailure":
      return { ...reading, ending: endingOfError(textOf(reading.output)) };
    case "PermissionDenied":
      return { ...reading, ...resultIn(payload, payload.reason, { outcome: "denied" }) };
    case "PostToolBatch":
      return { ...reading, repeats: [payload.tool_calls], alsoEnded: endingsInBatch(payload) };
    default:
      return reading;
  }
}

/** A call that was rejected, denied or cancelled has no result event: only its batch tells. */
function endingsInBatch(payload: JsonObject): (Ending & { callId: string })[] {
  return asList(payload.tool_calls).flatMap((entry) => {
    const call = asObject(entry);
    const callId = asText(call.tool_use_id);
    if (callId === undefined) return [];
    const text = textOf(call.tool_response);
    const ending = endingOfError(text);
    // A batch has no error flag, so text that names no error may be an ordinary output.
    const isCertain =
      ending.outcome !== "failed" || ending.exitCode !== undefined || text.startsWith("<tool_use_error>");
    return [isCertain ? { ...ending, callId } : { outcome: "unknown", callId }];
  });
}
