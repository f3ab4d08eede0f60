// Reading the files in which agents keep their history, other than JSON Lines.
import { existsSync, readFileSync, statSync } from "node:fs";
import { InputError } from "../../base/errors.ts";
import { isObject, parseJson, type JsonObject } from "../../base/json.ts";
import type { Skipped } from "../transcripts.ts";
import { readHead, readJsonLines } from "./lines.ts";

const MAX_DOCUMENT_MIB = 400;

/** Undefined if there is no such file. Trimming also takes off a byte order mark. */
export function readText(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  if (statSync(file).size > MAX_DOCUMENT_MIB * 1024 * 1024) {
    throw new InputError(`It is one document of more than ${MAX_DOCUMENT_MIB} MiB.`);
  }
  return readFileSync(file, "utf8").trim();
}

/** Undefined if the file is missing or holds no JSON object. */
export function readObject(file: string): JsonObject | undefined {
  const value = parseJson(readText(file) ?? "");
  return isObject(value) ? value : undefined;
}

export function readDocument(file: string): JsonObject {
  const document = readObject(file);
  if (!document) throw new InputError("It is not a whole JSON object.");
  return document;
}

/** The objects of a JSON Lines file, or the one object of a JSON document, whatever the file is called. */
export function readRecords(file: string, skipped: Skipped): Iterable<JsonObject> {
  const isIndented = /^\s*\{[ \t]*\r?\n/.test(readHead(file));
  return isIndented ? [readDocument(file)] : readJsonLines(file, skipped);
}
