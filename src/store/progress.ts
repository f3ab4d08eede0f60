// Progress through the logs of several projects, each weighed by its size.
import { statSync } from "node:fs";
import { sum } from "../base/collections.ts";
import type { Project } from "../home/projects.ts";
import { logFileIn } from "./store.ts";

/** Is told what share of one log's work is done, from 0 to 1. */
export type ShareListener = (share: number) => void;

/** Does `work` for each project in turn, and tells `onProgress` of the bytes done and of those in all. */
export function mapWithProgress<Result>(
  projects: readonly Project[],
  onProgress: ((bytesDone: number, bytes: number) => void) | undefined,
  work: (project: Project, onShare: ShareListener) => Result,
): Result[] {
  const sizes = projects.map(
    ({ folder }) => statSync(logFileIn(folder), { throwIfNoEntry: false })?.size ?? 0,
  );
  const bytes = sum(sizes, (size) => size);
  let bytesDone = 0;
  try {
    return projects.map((project, index) => {
      const [before, size] = [bytesDone, sizes[index] ?? 0];
      bytesDone += size;
      onProgress?.(before, bytes);
      return work(project, (share) => onProgress?.(before + Math.floor(share * size), bytes));
    });
  } finally {
    onProgress?.(bytes, bytes);
  }
}

/** A listener redraws a line, so it is told only this often. */
const EVENTS_BETWEEN_REPORTS = 4096;

/** Gives a listener for each `seq` of a pass over `events` events, which takes the work from one share to another. */
export function passFrom(
  from: number,
  to: number,
  events: number,
  onShare: ShareListener,
): (seq: number) => void {
  let due = EVENTS_BETWEEN_REPORTS;
  return (seq) => {
    if (seq < due) return;
    due = seq + EVENTS_BETWEEN_REPORTS;
    onShare(from + (to - from) * Math.min(seq / events, 1));
  };
}
