// Turns a run of events into what they add to the cached steps.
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

class BatchBuilder {
  readonly steps: SourcedStep[] = [];
  readonly corrections = new Map<number, Correction>();
  readonly sessions = new Map<string, SessionCounts>();
  readonly #log: Log;
  /** Calls of this batch that have no result yet. Most results are theirs, and need no query. */
  readonly #open = new Set<number>();

  constructor(log: Log) {
    this.#log = log;
  }

  #tally(event: Event): void {
    const session = sessionOf(event.agent, event.session);
    const { time } = event;
    const tally = this.sessions.get(session.key) ?? {
      session,
      firstTime: time,
      lastTime: time,
      calls: 0,
      liveCalls: 0,
    };
    this.sessions.set(session.key, tally);
    tally.firstTime = Math.min(tally.firstTime, time);
    tally.lastTime = Math.max(tally.lastTime, time);
    if (event.kind !== "call") return;
    if (event.about === undefined) tally.calls++;
    if (event.source === "live") tally.liveCalls++;
  }

  /** A call keeps one result step: the live one if there is one, with the best outcome known. */
  #isOnlyCorrection(result: Event, call: number): boolean {
    if (this.#open.delete(call)) return false;
    const earlier = this.#log.about(call, "result").filter(({ seq }) => seq < result.seq);
    const kept = earlier.find(({ source }) => source === "live") ?? earlier[0];
    if (!kept) return false;
    if (result.source === "live") this.corrections.set(kept.seq, "copy");
    else
      this.corrections.set(
        kept.seq,
        [...earlier, result].map(({ outcome }) => outcome).reduce(outcomeAfter) ?? "unknown",
      );
    return result.source === "imported";
  }

  #replaceImportedCopy(call: number): void {
    this.corrections.set(call, "copy");
    for (const { seq } of this.#log.about(call, "result")) this.corrections.set(seq, "copy");
  }

  add({ event, steps }: ProjectedEvent): void {
    if (event.session === "") return;
    this.#tally(event);
    if (event.kind === "call") this.#open.add(event.seq);
    if (event.kind === "call" && event.about !== undefined) this.#replaceImportedCopy(event.about);
    for (const step of steps) {
      if (step.kind === "result" && this.#isOnlyCorrection(event, step.call)) continue;
      this.steps.push({ step, live: event.source === "live" });
    }
  }
}

/** `events` are consecutive, and `last` is the last of them. */
export function batchOf(log: Log, events: readonly ProjectedEvent[], last: Event): Batch {
  const builder = new BatchBuilder(log);
  for (const event of events) builder.add(event);
  const { steps, corrections, sessions } = builder;
  return { last, steps, corrections, sessions: [...sessions.values()] };
}
