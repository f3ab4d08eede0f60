import type { Tokens } from "../../event/event.schema.ts";
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Reading, Reply, Response } from "../agent.ts";
import { jsonReply, reasonOf, sendBackText, userMessage } from "../shared/replies.ts";
import { countOf, spentWithCache, textOf } from "../shared/values.ts";
import { completedEnding } from "./endings.ts";

const OWN_EVENTS = /^(Before|After)(Tool|Agent|Model)$|^(BeforeToolSelection|PreCompress)$/;

export function claims(payload: JsonObject): boolean {
  const event = asText(payload.hook_event_name) ?? "";
  if (OWN_EVENTS.test(event) || payload.notification_type === "ToolPermission") return true;
  return /[\\/]chats[\\/]session-[^\\/]+$/.test(asText(payload.transcript_path) ?? "");
}

/** Headless, the context that hooks gave at the start is put before the person's words. */
export function withoutHookContext(prompt: string): string {
  return prompt.replace(/<hook_context>[^<]*<\/hook_context>\s*/g, "");
}

/** The event fires for each chunk of a response, with the counts so far. Only the last chunk counts. */
function tokensOf(response: JsonObject): Tokens | undefined {
  if (!asList(response.candidates).some((candidate) => asObject(candidate).finishReason)) return undefined;
  const usage = asObject(response.usageMetadata);
  // The total includes thinking, which has no count of its own here.
  const generated = countOf(usage.totalTokenCount) - countOf(usage.promptTokenCount);
  return spentWithCache({
    input: usage.promptTokenCount,
    output: Math.max(generated, countOf(usage.candidatesTokenCount)),
    cacheRead: usage.cachedContentTokenCount,
  });
}

function readEvent(payload: JsonObject): Reading {
  const call = { tool: asText(payload.tool_name), input: payload.tool_input };
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { kind: "session-start", takesContext: true };
    case "SessionEnd":
      return { kind: "session-end" };
    case "BeforeAgent":
      return userMessage(withoutHookContext(asText(payload.prompt) ?? ""));
    case "AfterAgent":
      return { kind: "turn-end", output: payload.prompt_response };
    case "BeforeTool":
      return { kind: "call", ...call };
    case "AfterTool": {
      const { error, llmContent, returnDisplay } = asObject(payload.tool_response);
      const ending = error ? { outcome: "failed" as const } : completedEnding(call.tool, textOf(llmContent));
      return { kind: "result", ...call, output: llmContent, repeats: [returnDisplay, error], ending };
    }
    case "Notification":
      return { kind: payload.notification_type === "ToolPermission" ? "permission" : "other" };
    case "AfterModel": {
      const tokens = tokensOf(asObject(payload.llm_response));
      return {
        kind: tokens ? "tokens" : "other",
        tokens,
        model: asText(asObject(payload.llm_request).model),
      };
    }
    default:
      return { kind: "other" };
  }
}

export function read(payload: JsonObject): Reading {
  const repeats = [payload.llm_request, payload.details];
  return { session: asText(payload.session_id), cwd: asText(payload.cwd), repeats, ...readEvent(payload) };
}

/** Always prints an object: with nothing on stdout, Gemini CLI takes stderr for the reply. */
export function reply(response: Response, payload: JsonObject): Reply {
  const event = payload.hook_event_name;
  if (response.answer !== "pass") {
    return jsonReply({
      decision: "deny",
      reason: event === "AfterAgent" ? sendBackText(response) : reasonOf(response),
    });
  }
  const { context: additionalContext, notice: systemMessage } = response;
  const hookSpecificOutput = additionalContext ? { hookEventName: event, additionalContext } : undefined;
  return jsonReply({ hookSpecificOutput, systemMessage });
}
