// Where a verdict differs from the baseline's verdict, or from the person's label.
import type { History, Label } from "../event/history.ts";
import type { JudgedStep } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import type { Rule, RuleSet } from "../rules/compile.ts";
import { clausesOf } from "../rules/rule-file.ts";
import type { Subject } from "./loop.ts";
import type { LoosenedRule } from "./replay.schema.ts";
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

/** A rule without a mode of its own blocks for some people and not for others. */
function strictnessOf({ mode }: Rule): number {
  return mode === "enforce" ? 2 : mode === "observe" ? 0 : 1;
}

/** Whether `rule` stops a call whenever `other` would. A warning does not: the agent may simply try again. */
function isAsStrict(rule: Rule, other: Rule): boolean {
  return strictnessOf(rule) >= strictnessOf(other) && (rule.action !== "warn" || other.action === "warn");
}

function rulesFired(ruleSet: RuleSet | undefined, { fired }: Verdict): Rule[] {
  return ruleSet?.rules.filter(({ id }) => fired.some(({ rule }) => rule === id)) ?? [];
}

export function compareWithBaseline(
  { subject, history, totals }: { subject: Subject; history: History; totals: Totals },
  step: JudgedStep,
  verdict: Verdict,
  baselineVerdict: Verdict,
): void {
  if (baselineVerdict.fired.length === 0) {
    if (verdict.fired.length === 0) return;
    if (step.kind === "turn-end") totals.newlySentBack++;
    else {
      totals.newlyRefused++;
      totals.newlyRefusedCalls.add(changeOf(history, step, verdict));
      for (const rule of rulesFired(subject.rules, verdict)) totals.ofRule(rule).newlyRefused++;
    }
    return;
  }
  const before = rulesFired(subject.baseline, baselineVerdict);
  const now = rulesFired(subject.rules, verdict);
  for (const { id } of before) totals.firedInBaseline.add(id);
  if (before.every((old) => now.some((rule) => isAsStrict(rule, old)))) return;
  if (step.kind === "turn-end") totals.noLongerSentBack++;
  else {
    totals.newlyAllowedCalls.add(changeOf(history, step, baselineVerdict));
    if (now.length > 0) totals.weakened++;
  }
}

function logicOf({ definition }: Rule): string {
  return JSON.stringify(clausesOf(definition));
}

/** The baselines' rules that are gone or block less. A rule that only has a new id is neither. */
export function loosenedRules(subjects: readonly Subject[], { firedInBaseline }: Totals): LoosenedRule[] {
  const loosened = new Map<string, LoosenedRule>();
  for (const { rules, baseline } of subjects) {
    for (const old of baseline?.rules ?? []) {
      const logic = logicOf(old);
      const heirs = rules.rules.filter((rule) => rule.id === old.id || logicOf(rule) === logic);
      if (old.guardsOthers || heirs.some((rule) => isAsStrict(rule, old))) continue;
      const change = heirs.length > 0 ? "weakened" : "removed";
      loosened.set(old.id, { id: old.id, change, hadHits: firedInBaseline.has(old.id) });
    }
  }
  return [...loosened.values()];
}
