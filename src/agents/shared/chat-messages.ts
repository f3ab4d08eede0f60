// Histories that are lists of messages as the chat completions API has them.
import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import type { Entry } from "../transcripts.ts";
import { settleTurnEnds, type Origin } from "./entries.ts";
import { userMessage } from "./replies.ts";
import { decodeArguments } from "./tools.ts";
import { textOf } from "./values.ts";

export interface ChatDialect {
  timeOf(message: JsonObject): number | undefined;
  /** The agent, not the person, wrote this user message. */
  isInjected(message: JsonObject): boolean;
  endingOf(tool: string | undefined, content: Json | undefined): Ending;
}

function* entriesOf(messages: Iterable<JsonObject>, origin: Origin, dialect: ChatDialect): Iterable<Entry> {
  const toolsById = new Map<string | undefined, string | undefined>();
  for (const message of messages) {
    const at = { ...origin, time: dialect.timeOf(message) };
    const { role, content } = message;
    if (role === "user" && origin.subagent === undefined && !dialect.isInjected(message)) {
      yield { ...at, ...userMessage(textOf(content)), recordId: asText(message.message_id) };
    } else if (role === "tool") {
      const callId = asText(message.tool_call_id);
      const ending = dialect.endingOf(toolsById.get(callId), content);
      yield { ...at, kind: "result", callId, output: content, ending };
    } else if (role === "assistant") {
      const calls = asList(message.tool_calls).map(asObject);
      if (calls.length === 0) yield { ...at, kind: "turn-end" };
      for (const call of calls) {
        const { name, arguments: input } = asObject(call.function ?? call);
        const [callId, tool] = [asText(call.id), asText(name)];
        toolsById.set(callId, tool);
        yield { ...at, kind: "call", callId, tool, input: decodeArguments(input ?? {}) };
      }
    }
  }
}

export function readChat(
  messages: Iterable<JsonObject>,
  origin: Origin,
  dialect: ChatDialect,
): Iterable<Entry> {
  return settleTurnEnds(entriesOf(messages, origin, dialect));
}
