// Cursor's transcripts have no ids or results, so each call ends with its status unknown. Only prompts have times.
import path from "node:path";
import { asList, asObject, asText, isObject, type Json, type JsonObject } from "../../base/json.ts";
import { findFolder, settleTurnEnds, timeOf, type Origin } from "../shared/entries.ts";
import { objectsIn, readJsonLines } from "../shared/lines.ts";
import { userMessage } from "../shared/replies.ts";
import { textOf } from "../shared/values.ts";
import { noneSkipped, type Entry, type Skipped, type Transcripts } from "../transcripts.ts";

/** `<timestamp>Tuesday, Jun 9, 2026, 12:10 AM (UTC+5:30)</timestamp>` */
const TIMESTAMP = /<timestamp>\w+, ([^(<]+)\((?:UTC|GMT)(?:([+-])(\d+)(?::(\d+))?)?\)<\/timestamp>/;

function timeIn(record: JsonObject): number | undefined {
  if (record.role !== "user") return undefined;
  // What the person typed may quote a timestamp.
  const [context = ""] = textOf(asObject(record.message).content).split("<user_query>", 1);
  const [, clock, sign = "+", hours = "0", minutes = "0"] = TIMESTAMP.exec(context) ?? [];
  return (
    (clock && timeOf(`${clock} GMT${sign}${hours.padStart(2, "0")}${minutes.padStart(2, "0")}`)) || undefined
  );
}

function firstTimeIn(file: string): number | undefined {
  for (const record of readJsonLines(file, noneSkipped())) {
    const time = timeIn(record);
    if (time !== undefined) return time;
  }
  return undefined;
}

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
  const at = { ...originOf(file), time: firstTimeIn(file) };
  for (const record of readJsonLines(file, skipped)) {
    at.time = timeIn(record) ?? at.time;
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
