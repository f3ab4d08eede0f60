// What the hook could not record or judge. A tally is one byte for each time, and holds no text, so it can
// leak nothing; on a full disk the empty file alone still says that it happened.
import { appendFileSync, statSync } from "node:fs";
import { makePrivateFolder } from "../base/files.ts";
import type { Home } from "./home.ts";

/** A payload that could not be read; an event that reached neither log nor spool; a call that was not judged. */
const GAP_KINDS = ["unreadable", "lost", "unjudged"] as const;
type GapKind = (typeof GAP_KINDS)[number];

export function noteGap(home: Home, kind: GapKind): void {
  try {
    makePrivateFolder(home.folder);
    appendFileSync(home.path(`gap-${kind}`), ".", { mode: 0o600 });
  } catch {
    // The gap cannot be noted anywhere. `status` finds out by itself that the home cannot be written.
  }
}

export function readGaps(home: Home): { kind: GapKind; count: number; lastTime: number }[] {
  return GAP_KINDS.flatMap((kind) => {
    const stats = statSync(home.path(`gap-${kind}`), { throwIfNoEntry: false });
    return stats ? [{ kind, count: Math.max(stats.size, 1), lastTime: Math.round(stats.mtimeMs) }] : [];
  });
}
