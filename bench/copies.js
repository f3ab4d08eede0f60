// Makes a large history from a small one: whole copies of untrimmed transcripts, each with ids and times of its own.
import fs from "node:fs";
import path from "node:path";
import glob from "fast-glob";

/** A UUID or a provider's id. Only its end changes, since Codex's ids begin with their time. */
const ID = /\b((?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{9})|(?:toolu|msg|call|ctc|fc|ws)_\w{13,})\w{3}\b/g;
const YEAR = /(?<="timestamp": ?")\d{4}/g;

/** Each copy lies a year before the last, so that no session is read right after its twin. */
function copyOf(text, number) {
  const mark = number.toString(16).padStart(3, "0");
  const withIds = text.replace(ID, (id, start) => start + (number === 0 ? id.slice(-3) : mark));
  return withIds.replace(YEAR, (year) => String(year - (number % 50)));
}

/** Writes copies of every transcript in `sources` until `folder` holds about `megabytes`. Gives the bytes. */
export function writeCopies(sources, megabytes, folder) {
  const files = sources.flatMap((cwd) => glob.sync("**/*.jsonl", { cwd }).map((name) => [cwd, name]));
  const bytesPerCopy = files.reduce((sum, file) => sum + fs.statSync(path.join(...file)).size, 0);
  if (bytesPerCopy === 0) throw new Error(`There are no transcripts in ${sources.join(", ")}.`);
  const copies = Math.max(1, Math.round((megabytes * 1e6) / bytesPerCopy));
  for (const [source, name] of files) {
    const text = fs.readFileSync(path.join(source, name), "utf8");
    for (let number = 0; number < copies; number++) {
      const file = path.join(folder, String(number), path.basename(source), copyOf(name, number));
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, copyOf(text, number));
    }
  }
  return copies * bytesPerCopy;
}
