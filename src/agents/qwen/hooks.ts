import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading } from "../agent.ts";
import { hasClaudeShape, readClaudeShape } from "../shared/claude-shape.ts";
import { userMessage } from "../shared/replies.ts";
import { textOf } from "../shared/values.ts";
import { endingOf, refusalOf } from "./endings.ts";

const OWN_TRANSCRIPT = /[\\/]projects[\\/][^\\/]+[\\/]chats[\\/][^\\/]+\.jsonl$/;

export function claims(payload: JsonObject): boolean {
  if (!hasClaudeShape(payload)) return false;
  return (
    OWN_TRANSCRIPT.test(asText(payload.transcript_path) ?? "") || /#{8}/.test(asText(payload.prompt_id) ?? "")
  );
}

/** A call that was refused has no result event: only its batch tells. */
function refusalsInBatch(payload: JsonObject): (Ending & { callId: string })[] {
  return asList(payload.tool_calls).flatMap((entry) => {
    const { tool_call_id: id, status, tool_response: response } = asObject(entry);
    const callId = asText(id);
    const ending = refusalOf(status, asObject(response).error_type);
    return callId && ending ? [{ ...ending, callId }] : [];
  });
}

export function read(payload: JsonObject): Reading {
  // The transcript knows a call by the model's id for it. Older versions give hooks only an id of their own.
  const reading = { ...readClaudeShape(payload), callId: asText(payload.tool_call_id) };
  switch (payload.hook_event_name) {
    case "UserPromptSubmit": {
      // The event also fires, with no text, whenever results go back to the model.
      const typed = asText(payload.submitted_prompt) ?? asText(payload.prompt);
      if (!typed || reading.kind !== "prompt") return { ...reading, kind: "other" };
      // `prompt` may also hold the contents of the files that the person mentioned.
      const repeats = payload.prompt === typed ? [] : [payload.prompt];
      // Versions without a `prompt_id` drop the context that a session's start is given.
      return { ...reading, ...userMessage(typed), repeats, takesContext: payload.prompt_id === undefined };
    }
    case "PostToolUse": {
      const { llmContent: output, returnDisplay } = asObject(payload.tool_response);
      return {
        ...reading,
        output,
        repeats: [returnDisplay],
        ending: endingOf(reading.tool, textOf(output), "ok"),
      };
    }
    case "PostToolUseFailure":
      return { ...reading, ending: endingOf(reading.tool, textOf(payload.error), "failed") };
    case "PostToolBatch":
      return { ...reading, repeats: [payload.tool_calls], alsoEnded: refusalsInBatch(payload) };
    default:
      return reading;
  }
}
