// Why each rule did or did not fire on a step, in words.
import type { JudgedStep } from "../event/step.ts";
import type { Firing, Witness } from "../event/verdict.ts";
import { describeCondition, describeLimit } from "../rules/describe.ts";
import type { Rule, RuleSet } from "../rules/rule-set.ts";
import { NO, YES } from "../rules/truth.ts";
import { attemptsOf, type Attempt } from "./attempts.ts";
import { applies, decide } from "./engine.ts";
import { findingsOn, judgeConditions, type Finding, withSessionMemory } from "./findings.ts";
import { asItStands, shortfallNotes, withoutIdleSince } from "./shortfall.ts";
import type { State } from "./state.ts";
import type { Vantage } from "./tally.ts";
import { describeStake } from "../rules/stakes/wording.ts";

export const REASONING_STATUSES = ["fired", "undecided", "excused", "condition not met", "no match"] as const;

export interface RuleReasoning {
  readonly rule: string;
  readonly status: (typeof REASONING_STATUSES)[number];
  /** One or two sentences. They quote the rule, never the call. */
  readonly reason: string;
  /** The action of the step that the reason is about. */
  readonly actionIndex: number | undefined;
  readonly witness: Witness | undefined;
}

type Reason = Omit<RuleReasoning, "rule">;

const ERASED = "The call was erased.";
const TOO_COSTLY = "The project's patterns cost too much to match on a call of this size.";
const HELD = "It has stopped the session until the next prompt.";
const IDLE = "It applies only while another rule is enforced.";
const WARNED = "The same call was warned about before.";
const LET_GO = "The agent is not sent back again in this turn.";
const UNKNOWN_HISTORY = "Too little is known to tell whether an earlier action counts.";

function reasonOf(status: Reason["status"], reason: string, actionIndex?: number, witness?: Witness): Reason {
  return { status, reason, actionIndex, witness };
}

/** Each of a clause's conditions in words, as it stands at this attempt. */
function conditionsInWords(
  { clause }: Attempt,
  vantage: Vantage,
): Partial<Record<"after" | "requires" | "limit" | "finally", string>> {
  const { definition } = clause;
  const inWords = (key: "after" | "requires" | "finally"): string | undefined =>
    clause[key] && describeCondition(asItStands(definition[key] ?? [], clause[key], vantage));
  const limit =
    clause.limit && describeLimit(withoutIdleSince(definition.limit ?? {}, clause.limit, vantage));
  return { after: inWords("after"), requires: inWords("requires"), finally: inWords("finally"), limit };
}

function whyFired(attempt: Attempt): string {
  const { vantage } = judgeConditions(attempt.clause, attempt.vantage);
  const { after, requires, limit, finally: owed } = conditionsInWords(attempt, vantage);
  const parts = [
    owed ? `The turn ends without ${owed}` : `It is ${attempt.matched()}`,
    after && `it follows ${after}`,
    requires && `it does not follow ${requires}`,
    limit && `it goes beyond ${limit}`,
  ];
  const { step } = vantage;
  const stake = step.kind === "call" && describeStake(step, step.actions[attempt.actionIndex ?? -1]);
  const notes = [...shortfallNotes(attempt.clause, vantage), ...(stake ? [stake] : [])];
  return [`${parts.filter(Boolean).join(", and ")}.`, ...notes].join(" ");
}

function whyNotMet(attempt: Attempt): string {
  const { weakest, vantage } = judgeConditions(attempt.clause, attempt.vantage);
  const { after, requires, limit, finally: owed } = conditionsInWords(attempt, vantage);
  switch (weakest) {
    case "after":
      return `It does not follow ${after}.`;
    case "limit":
      return `It is within the limit of ${limit}.`;
    case "requires":
      return `It follows ${requires}.`;
    case "finally":
      return `The turn does not owe ${owed}.`;
    case undefined:
      return "A variable would need two different values.";
  }
}

function whyUndecided({ fits, fitsBeforeExcept, matched, excused }: Attempt): string {
  if (fits === YES) return UNKNOWN_HISTORY;
  if (fitsBeforeExcept === YES) return `Too little is known to tell whether it is excused as ${excused()}.`;
  return `Too little is known to tell whether it is ${matched()}.`;
}

function whySilent(attempts: readonly Attempt[], step: JudgedStep): Reason {
  const attempt = attempts.find(({ fits }) => fits !== NO) ?? attempts[0];
  if (!attempt)
    return reasonOf("no match", step.kind === "call" ? "No action fits it." : "It judges only calls.");
  const { actionIndex, fits, excused } = attempt;
  if (fits === NO) return reasonOf("excused", `It is excused as ${excused()}.`, actionIndex);
  return reasonOf("condition not met", whyNotMet(attempt), actionIndex);
}

function whyFound(
  finding: Finding,
  firing: Firing | undefined,
  attempts: readonly Attempt[],
  step: JudgedStep,
): Reason {
  const { clause, truth, actionIndex, witness } = finding;
  if (truth === YES && !firing)
    return reasonOf("excused", step.kind === "call" ? WARNED : LET_GO, actionIndex);
  const attempt = attempts.find(
    (one) => one.clause === clause && one.actionIndex === actionIndex && one.fits >= truth,
  );
  const unread = step.kind === "call" && step.erased ? ERASED : TOO_COSTLY;
  const reason = attempt ? (truth === YES ? whyFired(attempt) : whyUndecided(attempt)) : unread;
  const fallback = firing?.undecided ? ` In doubt, the answer is ${firing.action}.` : "";
  return reasonOf(firing ? "fired" : "undecided", reason + fallback, actionIndex, witness);
}

/** One entry for each rule, in their order. Like `decide`, it changes nothing. */
export function reasoningFor(rules: RuleSet, state: State, step: JudgedStep): RuleReasoning[] {
  const { fired } = decide(rules, state, step);
  const findings = findingsOn(rules, state, step);
  const seen = step.kind === "call" ? withSessionMemory(rules, state, step) : step;
  const attempts = rules.groups.flatMap((group) => attemptsOf(group, state, seen));
  function reasonFor(rule: Rule): Reason {
    if (!applies(rules, rule, step)) return reasonOf("no match", IDLE);
    const firing = fired.find((one) => one.rule === rule.id);
    if (firing?.witness?.role === "stop") return reasonOf("fired", HELD, undefined, firing.witness);
    const finding = findings?.get(rule);
    const own = attempts.filter(({ clause }) => clause.rule === rule);
    return finding ? whyFound(finding, firing, own, step) : whySilent(own, step);
  }
  return rules.rules.map((rule) => ({ rule: rule.id, ...reasonFor(rule) }));
}
