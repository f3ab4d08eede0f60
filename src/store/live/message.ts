// What the agent is told. Only enforced rules are ever named.
import { showPartial } from "../../event/partial-text.ts";
import { printable } from "../../base/printable.ts";
import type { Step } from "../../event/step.ts";
import type { Firing, Verdict, Witness } from "../../event/verdict.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { enforcedRules } from "../../rules/compile.ts";
import { describeRule } from "../../rules/describe.ts";
import type { Rule, RuleSet } from "../../rules/rule-set.ts";

export interface Refusal {
  readonly verdict: Verdict;
  readonly rules: RuleSet;
  readonly isTurnEnd: boolean;
  readonly canAsk: boolean;
  readonly seq: number;
  /** While the log cannot be written, the `seq` of a later step is provisional and must not be named. */
  readonly lastStoredSeq: number;
}

const SUMMARY_LENGTH = 120;
const WITNESS_WORDS: Record<Witness["role"], string> = {
  after: "It comes after",
  since: "That has not been done since",
  limit: "The limit was reached with",
  stop: "The session was stopped at",
};

const WITNESS_SENTENCE = new RegExp(`^(${Object.values(WITNESS_WORDS).join("|")}) step (\\d+)\\.$`, "gm");

function summaryOf(step: Step | undefined): string {
  if (step?.kind !== "call" || step.erased)
    return step?.kind === "prompt" ? "the person's prompt" : "an earlier step";
  const use = step.detail().uses[0];
  const text = use?.kind === "shell" ? use.command : `${step.tool} ${step.actions[0]?.target ?? ""}`;
  const line = printable(
    showPartial(text.slice(0, 4 * SUMMARY_LENGTH))
      .replace(/\s+/g, " ")
      .trim(),
  );
  return `\`${line.length > SUMMARY_LENGTH ? `${line.slice(0, SUMMARY_LENGTH)}…` : line}\``;
}

function witnessSentence({ seq, role }: Witness, refusal: Refusal): string {
  if (seq === refusal.seq) return `${WITNESS_WORDS[role]} an earlier part of the same line.`;
  return `${WITNESS_WORDS[role]} ${seq <= refusal.lastStoredSeq ? `step ${seq}` : "an earlier step"}.`;
}

/** The stored message names earlier steps only by number, so that erasing one leaves no quote of it behind. */
export function withWitnessesQuoted(message: string, stepAt: (seq: number) => Step | undefined): string {
  return message.replace(
    WITNESS_SENTENCE,
    (_, words: string, seq: string) => `${words} ${summaryOf(stepAt(Number(seq)))} (step ${seq}).`,
  );
}

function reasonOf(rule: Rule): string {
  return rule.why?.trim() ?? describeRule(rule.definition);
}

function linesOf(firing: Firing, refusal: Refusal): string[] {
  const rule = refusal.rules.rules.find(({ id }) => id === firing.rule);
  const lines = [`Rule ${firing.rule}: ${rule ? reasonOf(rule) : ""}`];
  if (firing.witness) lines.push(witnessSentence(firing.witness, refusal));
  if (rule?.fix) lines.push(`Fix: ${rule.fix.trim()}`);
  return lines;
}

function openingOf({ verdict, isTurnEnd, canAsk }: Refusal): string {
  if (isTurnEnd) return "hindcast: this turn is not finished.";
  return verdict.answer === "ask" && canAsk
    ? "hindcast asks before this call runs."
    : "hindcast refused this call.";
}

function approvalSentence(seq: number): string {
  return `It needs the person's approval: ask them to run \`hindcast approve ${seq}\`, then make the same call again.`;
}

function wayOnOf(refusal: Refusal, enforced: readonly Firing[]): string[] {
  const { verdict, isTurnEnd, canAsk, seq } = refusal;
  if (isTurnEnd) return [];
  if (enforced.some(({ action }) => action === "stop"))
    return ["Every call is refused until the person writes again. Stop and tell them."];
  if (enforced.every(({ action }) => action === "warn"))
    return ["This is a warning: if you still mean it, make the same call again."];
  if (verdict.answer !== "ask" || canAsk) return [];
  if (seq > refusal.lastStoredSeq) return ["It needs the person's approval: ask them."];
  return [approvalSentence(seq)];
}

export function refusalMessage(refusal: Refusal): string {
  const enforced = refusal.verdict.fired.filter((firing) => firing.enforced);
  return [
    openingOf(refusal),
    ...enforced.flatMap((firing) => linesOf(firing, refusal)),
    ...wayOnOf(refusal, enforced),
    ...(refusal.seq > refusal.lastStoredSeq ? [] : [`Details: hindcast explain ${refusal.seq}`]),
  ].join("\n");
}

/** `approvable` is the call's `seq`, where the agent cannot ask and `approve` is the way on. */
export function unjudgedMessage(problem: string, approvable: number | undefined): string {
  const message = `hindcast could not judge this call (${printable(problem)}), and rules are enforced here, so the person must decide. See \`hindcast status\`.`;
  return approvable === undefined ? message : `${message}\n${approvalSentence(approvable)}`;
}

/** Undefined where nothing is enforced. */
export function enforcedRulesMessage(rules: RuleSet, mode: Mode): string | undefined {
  const enforced = enforcedRules(rules, mode);
  if (enforced.length === 0) return undefined;
  return [
    "hindcast enforces these rules here. If it refuses a call, follow the fix that it gives or ask the person; do not work around it.",
    ...enforced.map((rule) => `- ${rule.id}: ${reasonOf(rule)}${rule.fix ? ` ${rule.fix.trim()}` : ""}`),
  ].join("\n");
}
