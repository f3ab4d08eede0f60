import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_INTERVAL_MS = 200;

/** Differs whenever the file does. An empty file is like none: SQLite's readers leave those behind. */
export function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(file);
    return size === 0 ? "" : `${ino}:${size}:${mtimeMs}`;
  } catch {
    return "";
  }
}

/**
 * Runs `work` now, and again whenever one of the files has changed, for ever. It polls, since the system's
 * notices lose track of a file that an editor saves under a new name and then renames.
 */
export async function onEveryChange(
  files: () => readonly string[],
  work: () => Promise<unknown>,
  atLeastEveryMs = Infinity,
): Promise<never> {
  let lastRun = Date.now();
  for (let seen: string | undefined; ; await sleep(POLL_INTERVAL_MS)) {
    const stamps = files().map(stampOf).join();
    if (stamps === seen && Date.now() - lastRun < atLeastEveryMs) continue;
    await work();
    lastRun = Date.now();
    seen = stamps;
  }
}
