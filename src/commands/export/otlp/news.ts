// Which of a session's spans a receiver has not had yet.
import type { SessionSummary } from "../../../event/history.ts";
import type { Step } from "../../../event/step.ts";
import type { Verdict } from "../../../event/verdict.ts";
import type { Filter } from "../../../replay/filter.ts";
import { timelineOf, type TimelineStep } from "../../../replay/timeline.ts";
import { sessionSpan, stepSpan, tokensSpan, type TraceSource, type TraceSpan } from "./spans.ts";

/** How far a session has been sent: all its steps up to `seq`, but for those that are `held`. */
export type SessionCursor = {
  readonly seq: number;
  /** Calls that were still running, and steps that came after `--until`. */
  readonly held: readonly number[];
  /** Whether the session's own span has gone out. */
  readonly hasRoot: boolean;
  /** The session as it was then, so that an unchanged one need not be read. */
  readonly lastTime: number;
  readonly calls: number;
};

interface TraceContext extends TraceSource {
  readonly filter: Filter;
  readonly verdicts: ReadonlyMap<number, Verdict>;
  readonly now: number;
}

interface SessionNews {
  readonly spans: readonly TraceSpan[];
  readonly calls: number;
  readonly running: number;
  /** It holds once the spans are sent. */
  readonly cursor: SessionCursor;
}

/** A call that has had no result for this long is sent without one. */
const LONGEST_CALL_MS = 3_600_000;

export function hasNews({ lastTime, calls }: SessionSummary, cursor: SessionCursor | undefined): boolean {
  return cursor?.lastTime !== lastTime || cursor.calls !== calls || cursor.held.length > 0;
}

/** `after`, if given, takes the place of the cursor. */
export function newsOf(
  context: TraceContext,
  summary: SessionSummary,
  cursor: SessionCursor | undefined,
  after: number | undefined,
): SessionNews {
  const { history, filter, verdicts, now } = context;
  const steps = history.stepsOf(summary.session);
  const wasHeld = new Set(cursor?.held);
  const isUnsent = ({ seq }: Step): boolean => seq > (cursor?.seq ?? 0) || wasHeld.has(seq);
  const isWanted = (step: Step): boolean =>
    step.time >= filter.since && (after === undefined ? isUnsent(step) : step.seq > after);
  const isRunning = ({ step, fate, result }: TimelineStep): boolean =>
    fate === "unknown" && !result && now - step.time < LONGEST_CALL_MS;

  const lines = timelineOf(steps, verdicts).filter(({ step }) => isWanted(step) && step.time < filter.until);
  const ready = lines.filter((line) => !isRunning(line));
  const spending = steps
    .filter((step) => step.kind === "tokens")
    .filter((step) => isWanted(step) && step.time < filter.until);
  const spans = [
    ...ready.flatMap((line) => stepSpan(context, line) ?? []),
    ...spending.map((step) => tokensSpan(context, step)),
  ];
  if (spans.length > 0 && (!cursor?.hasRoot || after === 0)) spans.push(sessionSpan(context, summary));

  const running = new Set(lines.filter(isRunning).map(({ step }) => step.seq));
  const isPassedOver = (step: Step): boolean => step.time >= filter.until || step.seq <= (after ?? 0);
  return {
    spans,
    calls: ready.filter(({ step }) => step.kind === "call").length,
    running: running.size,
    cursor: {
      seq: steps.reduce((last, { seq }) => Math.max(last, seq), 0),
      held: steps
        .filter((step) => running.has(step.seq) || (isUnsent(step) && isPassedOver(step)))
        .map(({ seq }) => seq),
      hasRoot: cursor?.hasRoot || spans.length > 0,
      lastTime: summary.lastTime,
      calls: summary.calls,
    },
  };
}
