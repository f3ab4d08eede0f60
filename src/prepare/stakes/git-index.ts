// Whether git tracks a path, from its index file: starting git would cost an edit more than the whole hook.
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { findWorktree } from "../../home/git.ts";

const MAX_INDEX_BYTES = 64 << 20;
/** The low bits of an entry's flags hold the length of its path. */
const LENGTH_MASK = 0xfff;

let latest: { readonly stamp: string; readonly bytes: Buffer | undefined } | undefined;

/** Undefined for an index that does not spell out every path: version 4, or a split one. */
function readIndex(file: string): Buffer | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return Buffer.alloc(0);
  const stamp = `${file} ${stats.ino} ${stats.mtimeMs} ${stats.size}`;
  if (latest?.stamp === stamp) return latest.bytes;
  const bytes = stats.isFile() && stats.size <= MAX_INDEX_BYTES ? readFileSync(file) : undefined;
  const isPlain = bytes && bytes.readUInt32BE(4) < 4 && !bytes.includes("link\0\0");
  latest = { stamp, bytes: isPlain ? bytes : undefined };
  return latest.bytes;
}

/** An entry's path follows its flags, or two more bytes of flags, and ends in a zero byte. */
function hasEntryStarting(index: Buffer, start: string): boolean {
  for (let at = index.indexOf(start); at >= 4; at = index.indexOf(start, at + 1)) {
    const length = index.indexOf(0, at) - at;
    if ([2, 4].some((back) => (index.readUInt16BE(at - back) & LENGTH_MASK) === length)) return true;
  }
  return false;
}

/** A folder is tracked if any file in it is. Undefined where that cannot be told. */
export function isTracked(file: string): boolean | undefined {
  const worktree = findWorktree(file);
  if (!worktree) return false;
  const index = readIndex(path.join(worktree.gitDir, "index"));
  const name = path.relative(worktree.root, file);
  if (name === "") return true;
  return index && (hasEntryStarting(index, `${name}\0`) || hasEntryStarting(index, `${name}/`));
}
