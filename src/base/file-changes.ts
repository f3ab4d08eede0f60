import { statSync } from "node:fs";
import * as Effect from "effect/Effect";

const POLL_INTERVAL = "200 millis";

/** Differs whenever the file does. An empty file is like none: SQLite's readers leave those behind. */
function stampOf(file: string): string {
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
export function onEveryChange<Failure, Services>(
  files: () => readonly string[],
  work: Effect.Effect<void, Failure, Services>,
): Effect.Effect<never, Failure, Services> {
  let seen: string | undefined;
  const ifChanged = Effect.suspend(() => {
    const before = seen;
    seen = files().map(stampOf).join();
    return seen === before ? Effect.void : work;
  });
  return Effect.forever(Effect.andThen(ifChanged, Effect.sleep(POLL_INTERVAL)));
}
