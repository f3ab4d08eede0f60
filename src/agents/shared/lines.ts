import { InputError } from "../../base/errors.ts";
import { isObject, parseJson, type JsonObject } from "../../base/json.ts";
import type { Skipped } from "../transcripts.ts";
import { openBytes } from "./bytes.ts";

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_MIB = 256;
/** A file with more is not JSON Lines. One good line proves nothing: an indented document has a `{}` now and then. */
const MOST_BAD_LINES_PER_RECORD = 20;
const NEWLINE = 0x0a;

/** Streams the objects of a JSON Lines file, holding no more than its longest line. */
export function* readJsonLines(file: string, skipped: Skipped): Iterable<JsonObject> {
  let good = 0;
  let bad = 0;
  for (const line of readLines(file)) {
    const records = objectsOnLine(line);
    if (records !== undefined) {
      good += records.length;
      yield* records;
    } else if (line.endsWith("\n")) {
      bad += 1;
      skipped.badLines += 1;
    } else skipped.isCut = true;
  }
  if (bad > good * MOST_BAD_LINES_PER_RECORD)
    throw new InputError("It is not JSON Lines, with one object on each line.");
}

/** The objects on the whole lines of a piece of a JSON Lines file. */
export function* objectsIn(text: string): Iterable<JsonObject> {
  for (const line of text.split("\n")) yield* objectsOnLine(line) ?? [];
}

/** Enough of a file to tell what sort it is. */
export function readHead(file: string, bytes = 256): string {
  const source = openBytes(file);
  try {
    const start = Buffer.allocUnsafe(bytes);
    let filled = 0;
    for (let count = -1; count !== 0 && filled < bytes; filled += count) count = source.read(start, filled);
    return start.toString("utf8", 0, filled);
  } finally {
    source.close();
  }
}

function* readLines(file: string): Iterable<string> {
  const source = openBytes(file);
  try {
    let buffer: Buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let held = 0;
    for (;;) {
      if (held === buffer.length) buffer = doubled(buffer);
      const count = source.read(buffer, held);
      if (count === 0) break;
      const filled = buffer.subarray(0, held + count);
      let start = 0;
      for (let end = filled.indexOf(NEWLINE, held); end !== -1; end = filled.indexOf(NEWLINE, start)) {
        yield filled.toString("utf8", start, end + 1);
        start = end + 1;
      }
      held = filled.copy(buffer, 0, start);
    }
    yield buffer.toString("utf8", 0, held);
  } finally {
    source.close();
  }
}

function doubled(buffer: Buffer): Buffer {
  if (buffer.length >= MAX_LINE_MIB * 1024 * 1024) {
    throw new InputError(`It has a line of more than ${MAX_LINE_MIB} MiB.`);
  }
  return Buffer.concat([buffer], buffer.length * 2);
}

/** Undefined if the line is not JSON objects. */
function objectsOnLine(line: string): JsonObject[] | undefined {
  // Trimming also takes off a byte order mark and a carriage return.
  const text = line.trim();
  if (text === "") return [];
  const value = parseJson(text);
  if (isObject(value)) return [value];
  const values = splitJoinedObjects(text).map(parseJson);
  return values.every(isObject) ? values : undefined;
}

/** Files that were joined without a final newline have `{…}{…}` on one line. */
function splitJoinedObjects(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length - 1; index += 1) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "{") depth += 1;
    else if (character === "}" && --depth === 0) {
      pieces.push(text.slice(start, index + 1).trim());
      start = index + 1;
    }
  }
  return [...pieces, text.slice(start).trim()];
}
