// The plugin forwards each callback as `{hook, ctx, cwd, sessionId}`.
import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Reading } from "../agent.ts";
import { endingOf, readUserMessage, tokensOf } from "./records.ts";

function readCallback(hook: string | undefined, context: JsonObject, isMain: boolean): Reading {
  const { toolCallId, toolName, input } = asObject(context.toolCall);
  const call = { callId: asText(toolCallId), tool: asText(toolName), input: context.input ?? input };
  switch (hook) {
    case "setup":
      return { kind: "session-start" };
    case "dispose":
      return { kind: "session-end" };
    case "beforeRun": {
      const { messages } = asObject(context.snapshot);
      const { prompt } = readUserMessage(asObject(asList(messages).at(-1)).content);
      return { kind: isMain ? "prompt" : "other", prompt, takesContext: true };
    }
    case "beforeTool":
      return { kind: "call", ...call };
    case "afterTool": {
      const { output, isError } = asObject(context.result);
      return { kind: "result", ...call, output, ending: endingOf(output, isError === true) };
    }
    case "afterModel": {
      const { metrics, modelInfo } = asObject(context.assistantMessage);
      return { kind: "tokens", tokens: tokensOf(metrics), model: asText(asObject(modelInfo).id) };
    }
    case "afterRun": {
      const isComplete = asObject(context.result).status === "completed";
      return { kind: isMain && isComplete ? "turn-end" : "other", output: context.result, isFinal: true };
    }
    default:
      return { kind: "other" };
  }
}

/** Each callback can carry the whole conversation. Only the prompt that starts a run is new. */
function repeatsIn(context: JsonObject, isStart: boolean): (Json | undefined)[] {
  const messages = asList(asObject(context.snapshot).messages);
  const { content } = asObject(context.assistantMessage);
  const earlier = isStart ? messages.slice(0, -1) : [asObject(context.snapshot).messages];
  return [
    ...earlier,
    context.request,
    context.event,
    content,
    asObject(context.result).messages,
    context.input && asObject(context.toolCall).input,
  ];
}

export function readPluginHook(payload: JsonObject): Reading {
  const context = asObject(payload.ctx);
  const { agentId, parentAgentId, conversationId } = asObject(context.snapshot);
  const subagent = parentAgentId ? asText(agentId) : undefined;
  return {
    session: asText(payload.sessionId) ?? asText(conversationId),
    subagent,
    cwd: asText(payload.cwd),
    repeats: repeatsIn(context, payload.hook === "beforeRun"),
    ...readCallback(asText(payload.hook), context, subagent === undefined),
  };
}
