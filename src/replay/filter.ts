import { sum } from "../base/collections.ts";
import type { History, SessionSummary } from "../event/history.ts";
import type { Session } from "../event/step.ts";

/** Which steps a result counts. The rules still see the others, since later verdicts depend on them. */
export interface Filter {
  /** Milliseconds since 1970, or `-Infinity`. */
  readonly since: number;
  includes(session: Session): boolean;
}

/** The sessions that may have a counted step, oldest first. */
export function sessionsIn(history: History, filter: Filter): SessionSummary[] {
  return history
    .sessions()
    .filter(({ session, lastTime }) => lastTime >= filter.since && filter.includes(session));
}

export function callsIn(sessions: readonly SessionSummary[]): number {
  return sum(sessions, ({ calls }) => calls);
}
