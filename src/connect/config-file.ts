// Files that belong to the person: read exactly, through their links, and checked before they are written.
import fs from "node:fs";
import path from "node:path";
import { codeOf, InputError } from "../base/errors.ts";

const MAX_BYTES = 4 * 1024 * 1024;
// The decoder is strict. A lenient one would replace bytes that it does not know, and writing back would lose them.
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

const isMissing = (error: unknown): boolean => ["ENOENT", "ENOTDIR"].includes(codeOf(error));

/** With its byte order mark, if it has one. Undefined if there is no such file. */
export function readExactly(file: string): string | undefined {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new InputError(`${file} is not a file.`);
    if (stats.size > MAX_BYTES) throw new InputError(`${file} is over 4 MB, too large for a config file.`);
    return decoder.decode(fs.readFileSync(file));
  } catch (error) {
    if (isMissing(error)) return undefined;
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new InputError(`${file} is not UTF-8 text; save it as UTF-8.`);
  }
}

export function isLink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Where a path leads, also when its end, or the target of its link, does not exist yet. */
export function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
  const folder = realPathOf(path.dirname(file));
  const inFolder = path.join(folder, path.basename(file));
  return isLink(inFolder) ? realPathOf(path.resolve(folder, fs.readlinkSync(inFolder))) : inFolder;
}

/** The folders that writing the file would create, innermost first. */
export function missingFoldersOf(file: string): string[] {
  const folder = path.dirname(file);
  return fs.existsSync(folder) ? [] : [folder, ...missingFoldersOf(folder)];
}

function isWritable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.W_OK);
    // The superuser may write anything, but a file without write bits is meant to stay as it is.
    return (fs.statSync(file).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

/** The file or folder that is in the way of replacing `file`, if any. */
export function readOnlyPartOf(file: string): string | undefined {
  const folder = path.dirname(missingFoldersOf(file).at(-1) ?? file);
  return [file, folder].find((each) => fs.existsSync(each) && !isWritable(each));
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch (error) {
    if (!isMissing(error) && !["ENOTEMPTY", "EEXIST"].includes(codeOf(error))) throw error;
  }
}
