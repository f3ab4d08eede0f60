import { entryOf } from "../base/collections.ts";
import type { SampledCall, SampledSession } from "./sample.ts";

/** How much something is used. */
export interface NameUsage {
  readonly name: string;
  calls: number;
  sessions: number;
}

interface Counting extends NameUsage {
  lastCall?: SampledCall;
  lastSession?: SampledSession;
}

/** Counts the calls and sessions in which each name comes up. The most widely used is first. */
export function usageOf(
  sessions: readonly SampledSession[],
  namesIn: (call: SampledCall) => readonly string[],
): NameUsage[] {
  const usages = new Map<string, Counting>();
  for (const session of sessions) {
    for (const call of session.calls) {
      for (const name of namesIn(call)) {
        const usage = entryOf(usages, name, (): Counting => ({ name, calls: 0, sessions: 0 }));
        if (usage.lastCall !== call) usage.calls++;
        if (usage.lastSession !== session) usage.sessions++;
        usage.lastCall = call;
        usage.lastSession = session;
      }
    }
  }
  return [...usages.values()].sort((a, b) => b.sessions - a.sessions || b.calls - a.calls);
}

/** Of items with the same score, the first. */
export function bestOf<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}
