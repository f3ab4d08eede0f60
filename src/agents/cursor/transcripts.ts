// Cursor's transcripts have no ids, times or results, so each call ends with its status unknown.
import path from "node:path";
import { asList, asObject, asText, isObject, type Json, type JsonObject } from "../../base/json.ts";
import { findFolder, settleTurnEnds, type Origin } from "../shared/entries.ts";
import { objectsIn, readJsonLines } from "../shared/lines.ts";
import { userMessage } from "../shared/replies.ts";
import { textOf } from "../shared/values.ts";
import { noneSkipped, type Entry, type Skipped, type Transcripts } from "../transcripts.ts";

function callsIn(record: JsonObject): JsonObject[] {
  return asList(asObject(record.message).content)
    .map(asObject)
    .filter((block) => block.type === "tool_use");
}

function* placesIn(file: string): Iterable<Json | undefined> {
  for (const record of readJsonLines(file, noneSkipped())) {
    yield* callsIn(record).map((call) => call.input);
  }
  yield process.cwd();
}

function slugOf(folder: string): string {
  return (folder.toLowerCase().match(/[a-z\d]+/g) ?? []).join("-");
}

/** The path is `<slug of the project>/agent-transcripts/<id>/<id>.jsonl`, or `…/<id>/subagents/<id>.jsonl`. */
function originOf(file: string): Origin {
  const { name, dir } = path.parse(file);
  const folders = dir.split(path.sep);
  const slug = folders[folders.lastIndexOf("agent-transcripts") - 1];
  const cwd =
    slug === undefined ? undefined : findFolder(placesIn(file), (folder) => slugOf(folder) === slugOf(slug));
  const parent = folders.at(-1) === "subagents" ? folders.at(-2) : undefined;
  return { session: parent ?? name, subagent: parent && name, cwd };
}

function typedText(content: Json | undefined): string {
  const text = textOf(content);
  const [, query = text] = text.split("<user_query>");
  return query.replace("</user_query>", "").trim();
}

function* entriesOf(file: string, skipped: Skipped): Iterable<Entry> {
  const at = { ...originOf(file), time: undefined };
  for (const record of readJsonLines(file, skipped)) {
    if (record.role === "user") {
      if (at.subagent === undefined)
        yield { ...at, ...userMessage(typedText(asObject(record.message).content)) };
    } else if (record.role === "assistant") {
      const calls = callsIn(record).map(({ name, input }) => ({
        ...at,
        tool: asText(name),
        input: input ?? {},
      }));
      if (calls.length === 0) yield { ...at, kind: "turn-end" };
      for (const call of calls) {
        yield { ...call, kind: "call" };
        yield { ...call, kind: "result", ending: { outcome: "unknown" } };
      }
    } else if (record.type !== "turn_ended") skipped.unknownRecords += 1;
  }
}

export const transcripts: Transcripts = {
  locations: (_env, home) => [`${home}/.cursor/projects/*/agent-transcripts/**/*.jsonl`],
  recognises: (_file, head) =>
    [...objectsIn(head)].some(
      ({ role, message, type }) => role !== undefined && isObject(message) && type === undefined,
    ),
  read: (file, skipped) => settleTurnEnds(entriesOf(file, skipped)),
};
