// Remembers where something was erased, so that erasing a rule's witness does not lift the rule.
import type { Session, Step } from "../event/step.ts";
import type { Rule, RuleSet } from "../rules/rule-set.ts";
import { PROJECT, type State } from "./state.ts";

const KEY = "erased";

export function noteErased(rules: RuleSet, state: State, { session }: Step): void {
  state.set(session.key, KEY, true);
  if (rules.projectStateKey !== "") state.set(PROJECT, KEY, true);
}

/** Whether the history that a rule reads for this session has an erased step. */
export function followsErased(state: State, rule: Rule, session: Session): boolean {
  return state.get(rule.isProjectWide ? PROJECT : session.key, KEY) === true;
}
