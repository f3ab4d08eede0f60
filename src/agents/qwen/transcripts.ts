// A file for each session and each subagent. Its records have Claude Code's envelope around Gemini's messages.
import path from "node:path";
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import { settleTurnEnds, timeOf } from "../shared/entries.ts";
import { readJsonLines } from "../shared/lines.ts";
import { userMessage } from "../shared/replies.ts";
import { textOf } from "../shared/values.ts";
import type { Entry, Skipped, Transcripts } from "../transcripts.ts";
import { endingOf, refusalOf } from "./endings.ts";
import { tokensOf } from "./spending.ts";

type Place = Omit<Entry, "kind">;

/** Quotes within recorded text are escaped, so this only fits a record's own keys. */
const OWN_MESSAGE = /"message":\s*\{\s*"role":\s*"(?:user|model)",\s*"parts":/;

function* replyEntries(record: JsonObject, parts: readonly JsonObject[], at: Place): Iterable<Entry> {
  const recordId = asText(record.uuid);
  const tokens = tokensOf(asObject(record.usageMetadata));
  if (tokens) yield { ...at, kind: "tokens", tokens, recordId };
  const calls = parts.filter((part) => part.functionCall).map((part) => asObject(part.functionCall));
  if (calls.length === 0) yield { ...at, kind: "turn-end", recordId };
  for (const { id, name, args } of calls) {
    // The model reaches a tool outside its list through `tool_call`. Hooks are given the inner call.
    const inner = name === "tool_call" ? asObject(args) : { name, arguments: args };
    yield {
      ...at,
      kind: "call",
      callId: asText(id),
      tool: asText(inner.name ?? name),
      input: inner.arguments ?? {},
    };
  }
}

function* resultEntries(record: JsonObject, parts: readonly JsonObject[], at: Place): Iterable<Entry> {
  const { status, errorType } = asObject(record.toolCallResult);
  for (const part of parts.filter((each) => each.functionResponse)) {
    const { id, name, response } = asObject(part.functionResponse);
    const { error, output } = asObject(response);
    const text = textOf(error ?? output);
    const ending =
      refusalOf(status, errorType) ?? endingOf(asText(name), text, error === undefined ? "ok" : "failed");
    yield { ...at, kind: "result", callId: asText(id), output: text, ending };
  }
}

/** Notifications and scheduled prompts are user records too, with a subtype or another provenance. */
function isTyped({ subtype, provenance = "real_user" }: JsonObject): boolean {
  return provenance === "real_user" && (subtype === undefined || subtype === "mid_turn_user_message");
}

function* entriesOf(file: string, skipped: Skipped): Iterable<Entry> {
  for (const record of readJsonLines(file, skipped)) {
    const at = {
      session: asText(record.sessionId) ?? path.parse(file).name,
      subagent: asText(record.agentId),
      cwd: asText(record.cwd),
      branch: asText(record.gitBranch),
      time: timeOf(record.timestamp),
      isCopy: record.forkedFrom !== undefined,
    };
    const parts = asList(asObject(record.message).parts).map(asObject);
    if (record.type === "assistant") yield* replyEntries(record, parts, at);
    else if (record.type === "tool_result") yield* resultEntries(record, parts, at);
    else if (record.type === "user" && at.subagent === undefined && isTyped(record)) {
      const typed = asText(asObject(record.systemPayload).displayText) ?? textOf(parts);
      yield { ...at, ...userMessage(typed), recordId: asText(record.uuid) };
    } else if (record.type !== "user" && record.type !== "system") skipped.unknownRecords += 1;
  }
}

export const transcripts: Transcripts = {
  locations(env, home) {
    const folder = env.QWEN_RUNTIME_DIR || env.QWEN_HOME || `${home}/.qwen`;
    return [`${folder}/{projects,tmp}/*/chats/*.jsonl`, `${folder}/projects/*/subagents/*/*.jsonl`];
  },
  recognises: (_file, head) => OWN_MESSAGE.test(head) && /"sessionId":/.test(head),
  read: (file, skipped) => settleTurnEnds(entriesOf(file, skipped)),
};
