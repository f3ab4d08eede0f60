import type { History, SessionSummary } from "../event/history.ts";
import type { Session, Step } from "../event/step.ts";

/** Reading sessions one at a time costs more a step than one pass over all, so it pays only for a part. */
const SMALL_PART = 0.25;

export function callsIn(sessions: readonly SessionSummary[]): number {
  return sessions.reduce((sum, summary) => sum + summary.calls, 0);
}

export interface StepVisitor {
  step(step: Step): void;
  /** The session has no more steps, so what is held for it can go. The last ones may not be told of. */
  ended(session: Session): void;
}

export function visitAll(history: History, sessions: readonly SessionSummary[], visitor: StepVisitor): void {
  const open = sessions.toSorted((a, b) => b.lastTime - a.lastTime);
  let nextEnd = open.at(-1)?.lastTime ?? Infinity;
  history.forEachStep((step) => {
    while (step.time > nextEnd) {
      const ended = open.pop();
      if (ended) visitor.ended(ended.session);
      nextEnd = open.at(-1)?.lastTime ?? Infinity;
    }
    visitor.step(step);
  });
}

/**
 * Visits at least the steps that decide the verdicts in the `wanted` sessions. Where no rule remembers
 * across sessions, the rest of the history has no bearing on them.
 */
export function visitRelevantSteps(
  history: History,
  sessions: { readonly all: readonly SessionSummary[]; readonly wanted: readonly SessionSummary[] },
  remembersAcrossSessions: boolean,
  visitor: StepVisitor,
): void {
  if (sessions.wanted.length === 0) return;
  if (remembersAcrossSessions || callsIn(sessions.wanted) > SMALL_PART * callsIn(sessions.all)) {
    visitAll(history, sessions.all, visitor);
    return;
  }
  for (const { session } of sessions.wanted) {
    for (const step of history.stepsOf(session)) visitor.step(step);
    visitor.ended(session);
  }
}
