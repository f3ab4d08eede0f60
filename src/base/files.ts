import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { codeOf } from "./errors.ts";
import { asObject, parseJson, type JsonObject } from "./json.ts";

const decoder = new TextDecoder();

/** UTF-8, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function readTextIfExists(file: string): string | undefined {
  // Asking first is several times cheaper than the exception, and most files that the hook tries are absent.
  if (!existsSync(file)) return undefined;
  try {
    return readFileSync(file, "utf8").replace(/^\ufeff/, "");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** For hindcast's own small records. One that is missing or damaged reads as empty. */
export function readRecord(file: string): JsonObject {
  return asObject(parseJson(readTextIfExists(file) ?? ""));
}

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

function withTemporaryCopy(file: string, data: string, mode: number, use: (copy: string) => void): void {
  makePrivateFolder(path.dirname(file));
  const copy = `${file}.${randomBytes(6).toString("hex")}.tmp`;
  try {
    writeFileSync(copy, data, { mode, flush: true });
    use(copy);
  } finally {
    rmSync(copy, { force: true });
  }
}

/** Readers see the old contents or the new, never a part. */
export function replaceFile(file: string, data: string, mode = 0o600): void {
  withTemporaryCopy(file, data, mode, (copy) => renameSync(copy, file));
}

/** Of several processes that race to create the file, one wins and all read what it wrote. */
export function createOnce(file: string, data: string): void {
  withTemporaryCopy(file, data, 0o600, (copy) => {
    try {
      linkSync(copy, file);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  });
}
