// The one way in which a flag such as `--out` or `--html` writes a file.
import { statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { codeOf, InputError } from "../../base/errors.ts";
import { readTextIfExists, removeLeftovers, replaceFile } from "../../base/files.ts";
import { realPathOf } from "../../connect/config-file.ts";

export interface OutputKind {
  readonly flag: string;
  /** What a message calls a file of this kind: "a page". */
  readonly noun: string;
  /** The file's permissions. */
  readonly mode: number;
  /** Whether a file that exists is of this kind, and so may be replaced. */
  recognises(text: string): boolean;
}

/** A file is read to tell its kind, and none that hindcast writes is larger than this. */
const LARGEST_REPLACED_BYTES = 2 ** 28;

function writeGuarded(kind: OutputKind, file: string, name: string, text: string): void {
  removeLeftovers(file);
  const found = statSync(file, { throwIfNoEntry: false });
  // A link stays a link, whether or not its target exists yet.
  if (!found) return replaceFile(realPathOf(file), text, kind.mode);
  if (found.isDirectory())
    throw new InputError(`${kind.flag} takes a file's name, and "${name}" is a folder.`);
  // A device or a pipe is written to, never replaced.
  if (!found.isFile()) return writeFileSync(file, text);
  const notOfKind = new InputError(
    `${name} exists and is not ${kind.noun}: name another file for ${kind.flag}.`,
  );
  if (found.size > LARGEST_REPLACED_BYTES) throw notOfKind;
  if ((found.mode & 0o222) === 0) throw new InputError(`${name} is read-only, so it was left as it is.`);
  const present = readTextIfExists(file) ?? "";
  if (present.trim() !== "" && present !== text && !kind.recognises(present)) throw notOfKind;
  replaceFile(realPathOf(file), text, kind.mode);
}

/** Replaces only a file of the same kind, so that a mistyped or forgotten name destroys nothing. */
export function writeOutputFile(kind: OutputKind, cwd: string, name: string, text: string): void {
  try {
    writeGuarded(kind, path.resolve(cwd, name), name, text);
  } catch (error) {
    if (error instanceof InputError || !codeOf(error)) throw error;
    throw new InputError(`${name} cannot be written (${codeOf(error)}).`);
  }
}
