import type { History } from "../event/history.ts";
import type { CallStep, PromptStep, ResultStep, Session, Step, TurnEndStep } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import { exampleOf } from "./examples.ts";
import { fateOf, type Fate } from "./fate.ts";
import { play, type SessionListener, type Subject } from "./loop.ts";
import type { TimelineEntry } from "./timeline.schema.ts";

/** A line of a timeline, before its text is read from the log. Only those that are shown need their text. */
export interface TimelineStep {
  readonly step: CallStep | PromptStep | TurnEndStep;
  /** Undefined where no rule has anything to say. */
  readonly verdict: Verdict | undefined;
  /** Undefined but for a call. */
  readonly fate: Fate | undefined;
  readonly result: ResultStep | undefined;
}

/** One session's prompts, calls and turn ends, each call with what became of it. */
export function timelineOf(steps: readonly Step[], verdicts?: ReadonlyMap<number, Verdict>): TimelineStep[] {
  const asked = new Set<number>();
  const results = new Map<number, ResultStep>();
  for (const step of steps) {
    if (step.kind === "permission") asked.add(step.call);
    if (step.kind === "result") results.set(step.call, step);
  }
  return steps
    .filter((step) => step.kind === "call" || step.kind === "prompt" || step.kind === "turn-end")
    .map((step) => {
      const result = results.get(step.seq);
      const fate = step.kind === "call" ? fateOf(step, asked.has(step.seq), result?.outcome) : undefined;
      return { step, verdict: verdicts?.get(step.seq), fate, result };
    });
}

/** By `seq`, the verdicts in these sessions in which a rule fired or was undecided. */
export function verdictsIn(
  subject: Subject,
  sessions: readonly Session[],
  before?: SessionListener["before"],
): Map<number, Verdict> {
  const verdicts = new Map<number, Verdict>();
  function judged({ seq }: Step, verdict: Verdict | undefined): void {
    if (verdict && verdict.fired.length + verdict.undecided.length > 0) verdicts.set(seq, verdict);
  }
  play(
    { ...subject, baseline: undefined },
    sessions.map((session) => ({ session, before, judged })),
  );
  return verdicts;
}

export function endingOf(
  history: History,
  { fate, result }: TimelineStep,
): Pick<TimelineEntry, "fate" | "outcome" | "exitCode" | "feedback"> {
  const outcome = result?.outcome;
  const facts = result && outcome !== "ok" ? history.event(result.seq)?.facts : undefined;
  return { fate, outcome, exitCode: facts?.exitCode, feedback: facts?.feedback };
}

export function entriesOf(history: History, timeline: readonly TimelineStep[]): TimelineEntry[] {
  const labels = history.labels();
  return timeline.map((line) => {
    const { step, verdict } = line;
    const { seq, time, tool, text, focus } = exampleOf(history, step, verdict?.fired[0]?.actionIndex);
    const given = step.kind !== "prompt" && step.live ? history.event(seq)?.given : undefined;
    return {
      seq,
      time,
      kind: step.kind,
      tool,
      text,
      focus,
      subagent: step.kind === "call" ? step.subagent : undefined,
      answer: given?.answer,
      firedThen: given?.fired,
      fired: verdict?.fired.map((firing) => firing.rule) ?? [],
      undecided: verdict?.undecided ?? [],
      ...endingOf(history, line),
      label: labels.get(seq)?.judgement,
    };
  });
}
