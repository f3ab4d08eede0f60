import { diffLines } from "diff";
import type { DiffPart } from "./types.ts";

export function diffParts(before: string, after: string): DiffPart[] {
  return diffLines(before, after, { ignoreNewlineAtEof: true }).map(({ value: text, added, removed }) => ({
    text,
    change: added ? "added" : removed ? "removed" : "kept",
  }));
}
