// A file for each session: a header, then messages as Anthropic's API has them. Its totals lie in a file beside it.
import path from "node:path";
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import { settleTurnEnds, timeOf } from "../shared/entries.ts";
import { readObject } from "../shared/files.ts";
import { objectsIn, readJsonLines } from "../shared/lines.ts";
import { userMessage } from "../shared/replies.ts";
import { countOf, spent, textOf } from "../shared/values.ts";
import type { Entry, Skipped, Transcripts } from "../transcripts.ts";
import { endingOf } from "./hooks.ts";

type Place = Omit<Entry, "kind">;

/** Droid puts its own notes before the person's words, in blocks of their own. */
function typedText(blocks: readonly JsonObject[]): string {
  return textOf(
    blocks.filter(({ text }) => !/^\s*<system-(?:reminder|notification)>/.test(asText(text) ?? "")),
  );
}

function* messageEntries(
  message: JsonObject,
  at: Place,
  toolsById: Map<unknown, string | undefined>,
): Iterable<Entry> {
  const blocks = asList(message.content).map(asObject);
  for (const { type, id, name, input, tool_use_id: answered, content, is_error: isError } of blocks) {
    if (type === "tool_use") {
      toolsById.set(id, asText(name));
      yield { ...at, kind: "call", callId: asText(id), tool: asText(name), input: input ?? {} };
    } else if (type === "tool_result") {
      const output = textOf(content);
      yield {
        ...at,
        kind: "result",
        callId: asText(answered),
        output,
        ending: endingOf(toolsById.get(answered), output, isError === true),
      };
    }
  }
  // A message that only one side sees is a hook's record or Droid's own context.
  if (message.visibility === "user_only" || message.visibility === "llm_only") return;
  if (message.role === "assistant" && blocks.every(({ type }) => type !== "tool_use"))
    yield { ...at, kind: "turn-end" };
  const typed = message.role === "user" && typedText(blocks);
  if (typed) yield { ...at, ...userMessage(typed) };
}

function* entriesOf(file: string, skipped: Skipped): Iterable<Entry> {
  const { dir, name } = path.parse(file);
  const toolsById = new Map<unknown, string | undefined>();
  let at: Place = { session: name, time: undefined };
  for (const record of readJsonLines(file, skipped)) {
    if (record.type === "session_start")
      at = { ...at, session: asText(record.id) ?? name, cwd: asText(record.cwd) };
    if (record.type !== "message") continue;
    at = { ...at, time: timeOf(record.timestamp), recordId: asText(record.id) };
    yield* messageEntries(asObject(record.message), at, toolsById);
  }
  const usage = asObject(readObject(path.join(dir, `${name}.settings.json`))?.tokenUsage);
  const tokens = spent({
    input: countOf(usage.inputTokens),
    output: countOf(usage.outputTokens),
    cacheRead: countOf(usage.cacheReadTokens),
    cacheWrite: countOf(usage.cacheCreationTokens),
  });
  if (tokens) yield { ...at, kind: "tokens", tokens, recordId: at.session };
}

export const transcripts: Transcripts = {
  locations: (env, home) => [`${env.FACTORY_HOME_OVERRIDE || home}/.factory/sessions/**/*.jsonl`],
  recognises: (_file, head) =>
    [...objectsIn(head)].some(({ type, id, title }) => type === "session_start" && id && title !== undefined),
  read: (file, skipped) => settleTurnEnds(entriesOf(file, skipped)),
};
