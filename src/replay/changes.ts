// Where a verdict differs from the baseline's verdict, or from the person's label.
import type { History, Label } from "../event/history.ts";
import type { JudgedStep } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import { sightingOf, type ChangeSighting, type Totals } from "./tallies.ts";

function changeOf(history: History, step: JudgedStep, { fired }: Verdict): ChangeSighting {
  const rules = fired.map((firing) => firing.rule);
  return { ...sightingOf(history, step), rules, actionIndex: fired[0]?.actionIndex };
}

export function compareWithLabel(
  { history, totals }: { history: History; totals: Totals },
  step: JudgedStep,
  verdict: Verdict,
  { judgement, rules }: Label,
): void {
  // An erased call tests no rule, since no rule can see it any more.
  if (step.kind === "call" && step.erased) return;
  const isRefused = verdict.fired.length > 0;
  totals.labels[judgement]++;
  if (judgement === "wrong" && isRefused) totals.keptWrong.add(changeOf(history, step, verdict));
  if (judgement === "right" && !isRefused)
    totals.lostRight.add({ ...changeOf(history, step, verdict), rules });
}

export function compareWithBaseline(
  { history, totals }: { history: History; totals: Totals },
  step: JudgedStep,
  verdict: Verdict,
  baselineVerdict: Verdict,
): void {
  const isRefused = verdict.fired.length > 0;
  if (isRefused === baselineVerdict.fired.length > 0) return;
  if (step.kind === "turn-end") {
    if (isRefused) totals.newlySentBack++;
  } else if (isRefused) {
    totals.newlyRefused++;
    totals.newlyRefusedCalls.add(changeOf(history, step, verdict));
    for (const firing of verdict.fired) {
      const tally = totals.rules.get(firing.rule);
      if (tally) tally.newlyRefused++;
    }
  } else totals.newlyAllowedCalls.add(changeOf(history, step, baselineVerdict));
}
