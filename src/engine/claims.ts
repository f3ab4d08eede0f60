// Which actions of one call a counter would count, and under which keys.
import type { Action } from "../event/action.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import { secretsOf } from "../rules/pattern/flow.ts";
import { isPathEffect, isUnreadable } from "../rules/pattern/target-keys.ts";
import type { Counter, RuleGroup } from "../rules/rule-set.ts";
import { NO, or, type Truth } from "../rules/truth.ts";

export interface Claim {
  readonly counter: Counter;
  /** The action's place in the call. */
  readonly index: number;
  readonly keys: readonly string[];
  readonly truth: Truth;
  /** Its truth if the call's output turns out to hold a secret. */
  readonly truthIfSecret: Truth;
}

const UNKEYED = [""];
const UNKNOWN = [ANY_TEXT];
const NONE: readonly never[] = [];

/** An action that lacks what `same` names has no key, and is the same as no other. */
export function keysOf(
  { same }: Counter,
  action: Action,
  step: CallStep,
  actions: readonly Action[],
): readonly string[] {
  if (same === undefined) return UNKEYED;
  if (same === "input") return step.inputKey === "" ? UNKNOWN : [step.inputKey];
  if (step.erased) return UNKNOWN;
  if (same === "secret") return secretsOf(action, step, actions);
  if (action.effect === "none") return isUnreadable(action) ? UNKNOWN : NONE;
  return isPathEffect(action.effect) === (same === "path") ? [action.target] : NONE;
}

/** In the order of the actions. */
export function claimsOf(group: RuleGroup, step: CallStep, actions: readonly Action[]): readonly Claim[] {
  let claims: Claim[] | undefined;
  for (let index = 0; index < actions.length; index++) {
    const action = actions[index] as Action;
    for (const { counter, test, testIfSecret } of group.planFor(step, action).counters) {
      const truth = test?.(action, step, actions) ?? NO;
      const truthIfSecret = counter.matcherIfSecret ? (testIfSecret?.(action, step, actions) ?? NO) : truth;
      if (truth === NO && truthIfSecret === NO) continue;
      const keys = keysOf(counter, action, step, actions);
      (claims ??= []).push({ counter, index, keys, truth, truthIfSecret });
    }
  }
  if (!claims) return NONE;
  return claims.length > 1 && actions.length > 1 ? withoutRepeats(claims, actions) : claims;
}

/** For `limit`, a command with several actions is one call, and under `same: input` so is a whole line. */
function withoutRepeats(claims: readonly Claim[], actions: readonly Action[]): readonly Claim[] {
  if (!claims.some((claim) => claim.counter.unit === "command")) return claims;
  const latest = new Map<unknown, Claim>();
  for (const claim of claims) {
    const { name, unit, same } = claim.counter;
    const command = same === "input" ? "" : actions[claim.index]?.command?.index;
    const identity = unit === "command" ? `${name} ${command} ${claim.keys.join(" ")}` : claim;
    const { truth, truthIfSecret } = latest.get(identity) ?? claim;
    latest.delete(identity);
    latest.set(identity, {
      ...claim,
      truth: or(truth, claim.truth),
      truthIfSecret: or(truthIfSecret, claim.truthIfSecret),
    });
  }
  return [...latest.values()];
}
