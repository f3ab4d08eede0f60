// A message of version 1 is `{info, parts}`. One of version 2 has a `type`, and its parts in `content`.
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import { settleTurnEnds, timeOf, type Origin } from "../shared/entries.ts";
import { userMessage } from "../shared/replies.ts";
import { textOf } from "../shared/values.ts";
import type { Entry, Skipped } from "../transcripts.ts";
import { completedEnding, errorEnding, tokensOf, typedText } from "./records.ts";

const PART_TYPE =
  /^(?:tool|text|reasoning|step-start|step-finish|patch|snapshot|file|retry|agent|subtask|compaction)$/;

type TimedOrigin = Origin & Pick<Entry, "time">;

/** The calls that a script in version 2's `execute` made. They have no ids of their own. */
function* innerCalls(metadata: JsonObject, at: TimedOrigin): Iterable<Entry> {
  for (const { tool, input = {}, status } of asList(metadata.toolCalls).map(asObject)) {
    const call = { ...at, tool: asText(tool)?.replace(".", "_"), input };
    yield { ...call, kind: "call" };
    const outcome = status === "completed" ? "ok" : status === "running" ? "unknown" : "failed";
    yield { ...call, kind: "result", ending: { outcome } };
  }
}

function* toolEntries(part: JsonObject, at: TimedOrigin): Iterable<Entry> {
  const state = asObject(part.state);
  // The model is still writing this call's input, so it is left for the next import.
  if (state.status === "pending" || state.status === "streaming") return;
  const metadata = asObject(state.metadata);
  const times = asObject(state.time ?? part.time);
  const started = { ...at, time: timeOf(times.start ?? times.created) ?? at.time };
  const callId = asText(part.callID ?? part.id);
  const tool = asText(part.tool ?? part.name);
  yield { ...started, kind: "call", callId, tool, input: state.input ?? {} };
  if (tool === "execute") yield* innerCalls(metadata, started);
  const result = {
    ...at,
    kind: "result" as const,
    callId,
    time: timeOf(times.end ?? times.completed) ?? started.time,
  };
  if (state.status === "error") yield { ...result, output: state.error, ending: errorEnding(state.error) };
  if (state.status === "completed") {
    yield { ...result, output: state.output ?? textOf(state.content), ending: completedEnding(metadata) };
  }
}

function* entriesOf(message: JsonObject, origin: Origin, skipped: Skipped): Iterable<Entry> {
  const info = asObject(message.info ?? message);
  const role = info.role ?? info.type;
  const times = asObject(info.time);
  const at = { ...origin, time: timeOf(times.created) };
  const recordId = asText(info.id);
  if (role === "user" && origin.subagent === undefined) {
    const typed = asText(info.text) ?? typedText(message.parts);
    if (typed) yield { ...at, ...userMessage(typed), recordId };
  }
  if (role !== "assistant") return;
  const parts = asList(message.parts ?? info.content).map(asObject);
  skipped.unknownRecords += parts.filter(({ type }) => !PART_TYPE.test(asText(type) ?? "")).length;
  const calls = parts.filter(({ type }) => type === "tool");
  for (const call of calls) yield* toolEntries(call, at);
  // Until a response is complete its counts may still grow.
  const ended = { ...origin, recordId, time: timeOf(times.completed) };
  if (ended.time === undefined) return;
  const tokens = tokensOf(info.tokens);
  const model = asText(info.modelID) ?? asText(asObject(info.model).id);
  if (tokens) yield { ...ended, kind: "tokens", tokens, model };
  if (calls.length === 0 && !info.error && !info.summary) yield { ...ended, kind: "turn-end" };
}

export function readMessages(
  messages: Iterable<JsonObject>,
  origin: Origin,
  skipped: Skipped,
): Iterable<Entry> {
  function* entries(): Iterable<Entry> {
    for (const message of messages) yield* entriesOf(message, origin, skipped);
  }
  return settleTurnEnds(entries());
}
