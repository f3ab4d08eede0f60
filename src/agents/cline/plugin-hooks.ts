// The plugin forwards each callback as `{hook, ctx, cwd, sessionId}`.
import { asList, asObject, asText, type JsonObject } from "../../event/json.ts";
import type { Reading } from "../agent.ts";
import { endingOf, readUserMessage, tokensOf } from "./records.ts";

function readCallback(hook: string | undefined, context: JsonObject, isMain: boolean): Reading {
  const { toolCallId, toolName, input } = asObject(context.toolCall);
  const call = { callId: asText(toolCallId), tool: asText(toolName), input: context.input ?? input };
  switch (hook) {
    case "setup":
      return { kind: "session-start" };
    case "beforeRun": {
      const { messages } = asObject(context.snapshot);
      const { prompt } = readUserMessage(asObject(asList(messages).at(-1)).content);
      return { kind: isMain ? "prompt" : "other", prompt, output: messages, takesContext: true };
    }
    case "beforeTool":
      return { kind: "call", ...call };
    case "afterTool": {
      const { output, isError } = asObject(context.result);
      return { kind: "result", ...call, output, ending: endingOf(output, isError === true) };
    }
    case "afterModel": {
      const { metrics, content } = asObject(context.assistantMessage);
      return { kind: "tokens", tokens: tokensOf(metrics), output: content };
    }
    case "afterRun": {
      const isComplete = asObject(context.result).status === "completed";
      return { kind: isMain && isComplete ? "turn-end" : "other", output: context.result, isFinal: true };
    }
    default:
      return { kind: "other" };
  }
}

export function readPluginHook(payload: JsonObject): Reading {
  const context = asObject(payload.ctx);
  const { agentId, parentAgentId, conversationId } = asObject(context.snapshot);
  const subagent = parentAgentId ? asText(agentId) : undefined;
  return {
    session: asText(payload.sessionId) ?? asText(conversationId),
    subagent,
    cwd: asText(payload.cwd),
    ...readCallback(asText(payload.hook), context, subagent === undefined),
  };
}
