// A file for each session: a header, then a tree of entries in the order in which they happened.
import path from "node:path";
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import { settleTurnEnds, timeOf } from "../shared/entries.ts";
import { objectsIn, readJsonLines } from "../shared/lines.ts";
import { userMessage } from "../shared/replies.ts";
import { textOf } from "../shared/values.ts";
import type { Entry, Skipped, Transcripts } from "../transcripts.ts";
import { endingOf, tokensOf } from "./records.ts";

function* messageEntries(message: JsonObject, at: Omit<Entry, "kind">): Iterable<Entry> {
  const { role, content } = message;
  if (role === "user") yield { ...at, ...userMessage(textOf(content)) };
  if (role === "toolResult") {
    const ending = endingOf(asText(message.toolName), content, message.isError === true);
    yield { ...at, kind: "result", callId: asText(message.toolCallId), output: textOf(content), ending };
  }
  if (role !== "assistant") return;
  const tokens = tokensOf(message.usage);
  if (tokens) yield { ...at, kind: "tokens", tokens };
  // pi runs no call of a reply that failed or was interrupted.
  if (message.stopReason === "error" || message.stopReason === "aborted") return;
  const calls = asList(content)
    .map(asObject)
    .filter(({ type }) => type === "toolCall");
  if (calls.length === 0) yield { ...at, kind: "turn-end" };
  for (const { id, name, arguments: input } of calls) {
    yield { ...at, kind: "call", callId: asText(id), tool: asText(name), input: input ?? {} };
  }
}

function* entriesOf(file: string, skipped: Skipped): Iterable<Entry> {
  let header: JsonObject = {};
  for (const record of readJsonLines(file, skipped)) {
    if (record.type === "session") header = record;
    const time = timeOf(record.timestamp);
    const at = {
      session: asText(header.id) ?? path.parse(file).name,
      cwd: asText(header.cwd),
      time,
      // An entry's id has only eight digits, so its time tells it from those of other sessions.
      recordId: asText(record.id) && `${record.id}@${time}`,
      // A fork begins with its parent's entries, which are older than its header.
      isCopy: header.parentSession !== undefined && (time ?? 0) < (timeOf(header.timestamp) ?? 0),
    };
    if (record.type === "message") yield* messageEntries(asObject(record.message), at);
    // A compaction or a branch's summary spends tokens too.
    const tokens = tokensOf(record.usage);
    if (tokens) yield { ...at, kind: "tokens", tokens };
  }
}

export const transcripts: Transcripts = {
  locations(env, home) {
    const usual = `${env.PI_CODING_AGENT_DIR || `${home}/.pi/agent`}/sessions`;
    return [`${env.PI_CODING_AGENT_SESSION_DIR || usual}/**/*.jsonl`];
  },
  recognises: (_file, head) =>
    [...objectsIn(head)].some(({ type, id, cwd }) => type === "session" && asText(id) && asText(cwd)),
  read: (file, skipped) => settleTurnEnds(entriesOf(file, skipped)),
};
