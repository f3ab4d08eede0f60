// Why each rule did or did not fire on a step, in words.
import type { CallStep, TurnEndStep } from "../event/step.ts";
import type { Firing, Witness } from "../event/verdict.ts";
import { describeCondition, describeLimit, describePatterns } from "../rules/describe.ts";
import type { Clause, Rule, RuleSet } from "../rules/rule-set.ts";
import { MAYBE, NO, YES, type Truth } from "../rules/truth.ts";
import { applies, decide } from "./engine.ts";
import { findAtTurnEnd, findOnCall, indexInStep, judgeConditions, type Finding } from "./findings.ts";
import { Line } from "./line.ts";
import type { State } from "./state.ts";
import type { Moment } from "./tally.ts";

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

type Judged = CallStep | TurnEndStep;
type Reason = Omit<RuleReasoning, "rule">;

function reasonOf(status: Reason["status"], reason: string, actionIndex?: number, witness?: Witness): Reason {
  return { status, reason, actionIndex, witness };
}

function whyFired({ definition: { match, after, requires, limit, finally: owed } }: Clause): string {
  if (owed) return `The turn ends without ${describeCondition(owed)}.`;
  const parts = [
    `It is ${describePatterns(match ?? {})}`,
    after && `it follows ${describeCondition(after)}`,
    requires && `it does not follow ${describeCondition(requires)}`,
    limit && `it goes beyond ${describeLimit(limit)}`,
  ];
  return `${parts.filter(Boolean).join(", and ")}.`;
}

function whyNotMet(
  { definition: { after, requires, limit, finally: owed } }: Clause,
  key: string | undefined,
): string {
  if (key === "after" && after) return `It does not follow ${describeCondition(after)}.`;
  if (key === "limit" && limit) return `It is within the limit of ${describeLimit(limit)}.`;
  return requires
    ? `It follows ${describeCondition(requires)}.`
    : `The turn does not owe ${describeCondition(owed ?? [])}.`;
}

function whyUndecided(step: Judged, { clause }: Finding, fits: Truth): string {
  if (step.kind === "call" && step.erased) return "The call was erased.";
  if (fits !== MAYBE) return "Too little is known of an earlier action to tell whether it counts.";
  const { match = {}, except } = clause.definition;
  return `Too little is known to tell whether it is ${describePatterns(match)}${except ? ", and not excused" : ""}.`;
}

interface Attempt {
  readonly clause: Clause;
  readonly moment: Moment;
  readonly actionIndex: number | undefined;
  readonly fits: Truth;
}

/** Each action that fits one of the rule's `match` patterns, with how it fits once `except` has had its say. */
function attemptsOf(rules: RuleSet, state: State, rule: Rule, step: Judged): Attempt[] {
  return rules.groups.flatMap((group): Attempt[] => {
    const clauses = group.clauses.filter((clause) => clause.rule === rule);
    if (step.kind !== "call") {
      const moment = { state, step, line: undefined, index: 0 };
      return clauses.flatMap((clause) =>
        clause.finally ? { clause, moment, actionIndex: undefined, fits: YES } : [],
      );
    }
    const actions = group.actionsOf(step);
    const line = new Line(group, step, actions);
    return actions.flatMap((action, index) => {
      const kind = { tool: step.tool, ownTool: step.ownTool, program: action.program, effect: action.effect };
      return clauses
        .filter((clause) => clause.matchBeforeExcept(kind)?.(action, step, actions))
        .map((clause) => ({
          clause,
          moment: { state, step, line, index },
          actionIndex: indexInStep(step, actions, index),
          fits: clause.match(kind)?.(action, step, actions) ?? NO,
        }));
    });
  });
}

function whySilent(attempts: readonly Attempt[], step: Judged): Reason {
  const attempt = attempts.find(({ fits }) => fits !== NO) ?? attempts[0];
  if (!attempt)
    return reasonOf("no match", step.kind === "call" ? "No action fits it." : "It judges only calls.");
  const { clause, moment, actionIndex, fits } = attempt;
  if (fits === NO) {
    return reasonOf(
      "excused",
      `It is ${describePatterns(clause.definition.except ?? [])}, which is excused.`,
      actionIndex,
    );
  }
  return reasonOf(
    "condition not met",
    whyNotMet(clause, judgeConditions(clause, moment).weakest),
    actionIndex,
  );
}

function whyFound(
  finding: Finding,
  firing: Firing | undefined,
  attempts: readonly Attempt[],
  step: Judged,
): Reason {
  const { clause, truth, actionIndex, witness } = finding;
  if (truth === YES && firing) return reasonOf("fired", whyFired(clause), actionIndex, witness);
  if (truth === YES) {
    const spent =
      step.kind === "call"
        ? "The same call was warned about before."
        : "The agent is not sent back again in this turn.";
    return reasonOf("excused", spent, actionIndex);
  }
  const fits =
    attempts.find((one) => one.clause === clause && one.actionIndex === actionIndex)?.fits ?? MAYBE;
  const doubt = whyUndecided(step, finding, fits);
  if (!firing) return reasonOf("undecided", doubt, actionIndex, witness);
  return reasonOf("fired", `${doubt} The answer to such a call is ${firing.action}.`, actionIndex, witness);
}

/** One entry for each rule, in their order. Like `decide`, it changes nothing. */
export function reasoningFor(rules: RuleSet, state: State, step: Judged): RuleReasoning[] {
  const { fired } = decide(rules, state, step);
  const findings = step.kind === "call" ? findOnCall(rules, state, step) : findAtTurnEnd(rules, state, step);
  function reasonFor(rule: Rule): Reason {
    if (!applies(rules, rule, step))
      return reasonOf("no match", "It applies only while another rule is enforced.");
    const firing = fired.find((one) => one.rule === rule.id);
    if (firing?.witness?.role === "stop") {
      return reasonOf(
        "fired",
        "It has stopped the session until the next prompt.",
        undefined,
        firing.witness,
      );
    }
    const finding = findings?.get(rule);
    const attempts = attemptsOf(rules, state, rule, step);
    return finding ? whyFound(finding, firing, attempts, step) : whySilent(attempts, step);
  }
  return rules.rules.map((rule) => ({ rule: rule.id, ...reasonFor(rule) }));
}
