// Older chats are one JSON document. Newer ones are a header and then a line for each change of a message.
import path from "node:path";
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import { settleTurnEnds, timeOf, type Origin } from "../shared/entries.ts";
import { readRecords } from "../shared/files.ts";
import { userMessage } from "../shared/replies.ts";
import { textOf } from "../shared/values.ts";
import { noneSkipped, type Entry, type Skipped, type Transcripts } from "../transcripts.ts";
import { completedEnding, errorEnding } from "./endings.ts";
import { withoutHookContext } from "./hooks.ts";
import { projectOf } from "./project.ts";
import { tokensOf } from "./spending.ts";

const MESSAGE_TYPES = new Set(["user", "gemini", "info", "warning", "error"]);
const FINISHED = new Set(["success", "error", "cancelled"]);

/** What Gemini CLI writes in the person's place, and the slash commands that it handles itself. */
const INJECTED = /^(?:<session_context>|<state_snapshot>|System: |This is the Gemini CLI\.|\/[a-z]+\s*$)/;

/** Rewinds and patches change what the model remembers, not what happened, so they are passed over. */
function* messagesIn(file: string, skipped: Skipped): Iterable<JsonObject> {
  for (const record of readRecords(file, skipped)) {
    if (record.type !== undefined) yield record;
    else if (record.sessionId ?? record.messages ?? record.$set) {
      yield* asList(record.messages ?? asObject(record.$set).messages).map(asObject);
    } else if (!record.$rewindTo && !record.$patch) skipped.unknownRecords += 1;
  }
}

/** A message is written again each time it grows. */
function* latestOfEachRun(messages: Iterable<JsonObject>): Iterable<JsonObject> {
  let held: JsonObject | undefined;
  for (const message of messages) {
    if (held && (held.id === undefined || held.id !== message.id)) yield held;
    held = message;
  }
  if (held) yield held;
}

function resultOf(call: JsonObject): Pick<Entry, "output" | "ending"> {
  const responses = asList(call.result).map((part) =>
    asObject(asObject(asObject(part).functionResponse).response),
  );
  const text = textOf(responses.map((response) => response.error ?? response.output ?? null));
  const ending = call.status === "success" ? completedEnding(asText(call.name), text) : errorEnding(text);
  return { output: text, ending };
}

function* entriesOf(message: JsonObject, origin: Origin): Iterable<Entry> {
  const at = { ...origin, time: timeOf(message.timestamp), recordId: asText(message.id) };
  if (message.type === "user" && origin.subagent === undefined) {
    const typed = withoutHookContext(textOf(message.displayContent ?? message.content));
    if (typed && !INJECTED.test(typed)) yield { ...at, ...userMessage(typed) };
  }
  if (message.type !== "gemini") return;
  const tokens = tokensOf(asObject(message.tokens));
  if (tokens) yield { ...at, kind: "tokens", tokens, model: asText(message.model) };
  const calls = asList(message.toolCalls).map(asObject);
  if (calls.length === 0) yield { ...at, kind: "turn-end" };
  const about = (call: JsonObject): Omit<Entry, "kind"> => ({
    ...origin,
    time: at.time,
    callId: asText(call.id),
    tool: asText(call.name),
    input: call.args ?? {},
  });
  for (const call of calls) yield { ...about(call), kind: "call" };
  for (const call of calls.filter(({ status }) => FINISHED.has(asText(status) ?? ""))) {
    yield { ...about(call), kind: "result", time: timeOf(call.timestamp) ?? at.time, ...resultOf(call) };
  }
}

function originOf(file: string): Origin {
  const [header = {}] = readRecords(file, noneSkipped());
  const id = asText(header.sessionId) ?? path.parse(file).name;
  const folder = path.dirname(file);
  // A subagent's chat lies in a folder named after its session.
  const isNested = header.kind === "subagent" && path.basename(folder) !== "chats";
  const cwd = projectOf(isNested ? path.dirname(folder) : folder, header, messagesIn(file, noneSkipped()));
  if (header.kind !== "subagent") return { session: id, cwd };
  return { session: isNested ? path.basename(folder) : id, subagent: id, cwd };
}

function* read(file: string, skipped: Skipped): Iterable<Entry> {
  const origin = originOf(file);
  const told = new Set<string>();
  for (const message of latestOfEachRun(messagesIn(file, skipped))) {
    if (!MESSAGE_TYPES.has(asText(message.type) ?? "")) skipped.unknownRecords += 1;
    for (const entry of entriesOf(message, origin)) {
      const id = entry.callId ?? entry.recordId;
      if (id !== undefined && told.has(`${entry.kind} ${id}`)) continue;
      told.add(`${entry.kind} ${id}`);
      yield entry;
    }
  }
}

export const transcripts: Transcripts = {
  locations: (env, home) => [`${env.GEMINI_CLI_HOME || home}/.gemini/tmp/*/chats/**/*.{json,jsonl}`],
  recognises: (_file, head) =>
    /"projectHash"\s*:|"type"\s*:\s*"gemini"/.test(head) && /"(sessionId|messages)"\s*:/.test(head),
  read: (file, skipped) => settleTurnEnds(read(file, skipped)),
};
