// Turns a run of events into what they add to the cached steps.
import { entryOf } from "../base/collections.ts";
import type { Event } from "../event/event.schema.ts";
import type { SessionSummary } from "../event/history.ts";
import { sessionOf, type Step } from "../event/step.ts";
import type { Outcome } from "../event/vocabulary.ts";
import type { SourcedStep } from "../log/blocks/layout.ts";
import type { Log } from "../log/log.ts";
import type { Batch, Correction } from "../log/step-cache.ts";

export interface ProjectedEvent {
  readonly event: Event;
  readonly steps: readonly Step[];
}

type SessionCounts = { -readonly [Key in keyof SessionSummary]: SessionSummary[Key] };

/** A call may have several results, from the hook and from a transcript. The latest that knows its outcome holds. */
export function outcomeAfter(earlier: Outcome | undefined, later: Outcome | undefined): Outcome | undefined {
  return later === "unknown" ? (earlier ?? later) : later;
}

function sessionsOf(events: readonly Event[]): SessionSummary[] {
  const sessions = new Map<string, SessionCounts>();
  for (const { agent, session: id, time, kind, about, source } of events) {
    const session = sessionOf(agent, id);
    const counts = entryOf(sessions, session.key, () => ({
      session,
      firstTime: time,
      lastTime: time,
      calls: 0,
      liveCalls: 0,
    }));
    counts.firstTime = Math.min(counts.firstTime, time);
    counts.lastTime = Math.max(counts.lastTime, time);
    if (kind === "call" && about === undefined) counts.calls++;
    if (kind === "call" && source === "live") counts.liveCalls++;
  }
  return [...sessions.values()];
}

/** `events` are consecutive, and `last` is the last of them. */
export function batchOf(log: Log, events: readonly ProjectedEvent[], last: Event): Batch {
  const ofSessions = events.filter(({ event }) => event.session !== "");
  const kept: SourcedStep[] = [];
  const corrections = new Map<number, Correction>();
  /** Calls of this batch that have no result yet. Most results are theirs, and need no query. */
  const open = new Set<number>();

  /** A call keeps one result step: the live one if there is one, with the best outcome known. */
  function isOnlyCorrection(result: Event, call: number): boolean {
    if (open.delete(call)) return false;
    const earlier = log.about(call, "result").filter(({ seq }) => seq < result.seq);
    const standing = earlier.find(({ source }) => source === "live") ?? earlier[0];
    if (!standing) return false;
    const outcome = [...earlier, result].map((each) => each.outcome).reduce(outcomeAfter) ?? "unknown";
    corrections.set(standing.seq, result.source === "live" ? "copy" : outcome);
    return result.source === "imported";
  }

  for (const { event, steps } of ofSessions) {
    if (event.kind === "call") open.add(event.seq);
    // A live call takes the place of its imported copy, and of that copy's results.
    if (event.kind === "call" && event.about !== undefined) {
      corrections.set(event.about, "copy");
      for (const { seq } of log.about(event.about, "result")) corrections.set(seq, "copy");
    }
    for (const step of steps) {
      if (step.kind === "result" && isOnlyCorrection(event, step.call)) continue;
      kept.push({ step, live: event.source === "live" });
    }
  }
  return { last, steps: kept, corrections, sessions: sessionsOf(ofSessions.map(({ event }) => event)) };
}
