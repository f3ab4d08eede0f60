import type { History } from "../event/history.ts";
import type { CallStep, PromptStep, Step, TurnEndStep } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import { exampleOf } from "./examples.ts";
import type { TimelineEntry } from "./timeline.schema.ts";
import { endingsOf, replaySession, type Ending, type SessionSubject } from "./session-replay.ts";

/** An entry before the log is read for its text, which only those that are shown need. */
export interface Moment {
  readonly step: CallStep | PromptStep | TurnEndStep;
  readonly verdict: Verdict | undefined;
  readonly ending: Ending | undefined;
}

export function isMomentStep(step: Step): step is Moment["step"] {
  return step.kind === "call" || step.kind === "prompt" || step.kind === "turn-end";
}

export function momentsOf(subject: SessionSubject): Moment[] {
  const verdicts = new Map<number, Verdict>();
  replaySession(subject, { after: (step, verdict) => verdicts.set(step.seq, verdict) });
  const endings = endingsOf(subject.steps);
  return subject.steps
    .filter(isMomentStep)
    .map((step) => ({ step, verdict: verdicts.get(step.seq), ending: endings.get(step.seq) }));
}

export function endingOf(
  history: History,
  ending: Ending | undefined,
): Pick<TimelineEntry, "fate" | "outcome" | "exitCode" | "feedback"> {
  const outcome = ending?.result?.outcome;
  const facts = ending?.result && outcome !== "ok" ? history.event(ending.result.seq)?.facts : undefined;
  return { fate: ending?.fate, outcome, exitCode: facts?.exitCode, feedback: facts?.feedback };
}

export function entriesOf(history: History, moments: readonly Moment[]): TimelineEntry[] {
  const labels = history.labels();
  return moments.map(({ step, verdict, ending }) => {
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
      ...endingOf(history, ending),
      label: labels.get(seq)?.judgement,
    };
  });
}
