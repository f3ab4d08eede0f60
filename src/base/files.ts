import { chmodSync, chownSync, existsSync, linkSync, mkdirSync, readdirSync } from "node:fs";
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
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
  return asObject(parseJson(readTextIfExists(file) ?? "{}"));
}

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

type FileData = string | Uint8Array;

/** Writes `data` beside `file` and flushes it. `use` then gives the copy the file's name, in one step. */
function withTemporaryCopy(file: string, data: FileData, mode: number, use: (copy: string) => void): void {
  const copy = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    writeFileSync(copy, data, { mode, flag: "wx", flush: true });
    use(copy);
  } finally {
    rmSync(copy, { force: true });
  }
}

const COPY_ENDING = /^\.(\d+)-[a-z\d]+\.tmp$/;
/** No write takes this long, so an older copy is abandoned even if its process id is in use again. */
const ABANDONED_MS = 3_600_000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Removes the temporary copies of `file` that killed commands left beside it. */
export function removeLeftovers(file: string): void {
  const { dir, base } = path.parse(file);
  try {
    for (const name of readdirSync(dir).filter((each) => each.startsWith(base))) {
      const pid = COPY_ENDING.exec(name.slice(base.length))?.[1];
      const copy = path.join(dir, name);
      if (pid && (!isRunning(Number(pid)) || Date.now() - statSync(copy).mtimeMs > ABANDONED_MS))
        rmSync(copy);
    }
  } catch {
    // Tidying is no reason to fail: the folder may be missing, read-only or tidied by another process.
  }
}

/** Writes a file that only its owner may read. Readers see the old contents or the new, never a part. */
export function replaceFile(file: string, data: string, mode = 0o600): void {
  makePrivateFolder(path.dirname(file));
  withTemporaryCopy(file, data, mode, (copy) => renameSync(copy, file));
}

/** As `replaceFile`, for a file that is not private: it keeps its mode and owner. Resolve links first. */
export function rewriteFile(file: string, data: FileData): void {
  mkdirSync(path.dirname(file), { recursive: true });
  removeLeftovers(file);
  const old = statSync(file, { throwIfNoEntry: false });
  withTemporaryCopy(file, data, old ? 0o600 : 0o644, (copy) => {
    if (old && process.getuid?.() === 0) chownSync(copy, old.uid, old.gid);
    if (old) chmodSync(copy, old.mode & 0o7777);
    renameSync(copy, file);
  });
}

/** Of several processes that race to create the file, one wins and all read what it wrote. */
export function createOnce(file: string, data: FileData): void {
  makePrivateFolder(path.dirname(file));
  withTemporaryCopy(file, data, 0o600, (copy) => {
    try {
      linkSync(copy, file);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  });
}
