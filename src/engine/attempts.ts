// For explanations: every action that fits a rule's `match`, whatever came of it.
import type { CallStep, TurnEndStep } from "../event/step.ts";
import { describePatterns } from "../rules/describe.ts";
import { withAllowance } from "../rules/effort.ts";
import type { Matcher } from "../rules/pattern/matcher.ts";
import { narrowed } from "../rules/pattern/narrow.ts";
import type { OneOrMany, Pattern } from "../rules/rule-file.ts";
import type { Clause, RuleGroup } from "../rules/rule-set.ts";
import { NO, YES, type Truth } from "../rules/truth.ts";
import { indexInStep } from "./findings.ts";
import { Line } from "./line.ts";
import type { State } from "./state.ts";
import type { Moment } from "./tally.ts";

export interface Attempt {
  readonly clause: Clause;
  readonly moment: Moment;
  readonly actionIndex: number | undefined;
  readonly fitsBeforeExcept: Truth;
  readonly fits: Truth;
  /** In words, the part of `match` that fits, and that of `except`. */
  readonly matched: () => string;
  readonly excused: () => string;
}

function attemptsOnAction(group: RuleGroup, state: State, line: Line, index: number): Attempt[] {
  const { step, actions } = line;
  const action = actions[index];
  if (!action) return [];
  const kind = { tool: step.tool, ownTool: step.ownTool, program: action.program, effect: action.effect };
  const fit = (matcher: Matcher): Truth => matcher(kind)?.(action, step, actions) ?? NO;
  function inWords(patterns: OneOrMany<Pattern>, excuses: boolean): string {
    const part = withAllowance(() => narrowed(patterns, (one) => fit(group.matcherOf(one, excuses))));
    return describePatterns(part ?? patterns);
  }
  return group.planFor(step, action).clauses.flatMap(({ clause }): Attempt[] => {
    const fitsBeforeExcept = fit(clause.matchBeforeExcept);
    if (fitsBeforeExcept === NO) return [];
    const { match = {}, except = [] } = clause.definition;
    const moment = { state, step, line, index };
    const actionIndex = indexInStep(step, actions, index);
    const [matched, excused] = [() => inWords(match, false), () => inWords(except, true)];
    return [{ clause, moment, actionIndex, fitsBeforeExcept, fits: fit(clause.match), matched, excused }];
  });
}

export function attemptsOf(group: RuleGroup, state: State, step: CallStep | TurnEndStep): Attempt[] {
  if (step.kind === "turn-end") {
    const moment = { state, step, line: undefined, index: 0 };
    const common = { moment, actionIndex: undefined, matched: () => "", excused: () => "" };
    const clauses = group.clauses.filter((clause) => clause.finally);
    return clauses.map((clause) => ({ ...common, clause, fitsBeforeExcept: YES, fits: YES }));
  }
  if (step.erased) return [];
  const line = new Line(group, step, group.actionsOf(step));
  const all = (): Attempt[] =>
    line.actions.flatMap((_, index) => attemptsOnAction(group, state, line, index));
  return (group.isProjects ? withAllowance(all) : all()) ?? [];
}
