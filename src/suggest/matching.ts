// Rules cut down to their `match` and `except`, for questions about one call and no history.
import { decide } from "../engine/engine.ts";
import { memoryState } from "../engine/state.ts";
import type { CallStep } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import { compileDefinitions, type RuleSet } from "../rules/compile.ts";
import { clausesOf, type RuleDefinition } from "../rules/rule-file.ts";

const NO_HISTORY = memoryState();

export function onlyMatching(rules: readonly RuleDefinition[]): RuleSet {
  return compileDefinitions(
    rules.map((rule) => ({
      id: rule.id,
      also: clausesOf(rule).flatMap(({ match, except }) => (match ? [{ match, except }] : [])),
    })),
  );
}

export function matchesOf(rules: RuleSet, step: CallStep): Verdict {
  return decide(rules, NO_HISTORY, step);
}
