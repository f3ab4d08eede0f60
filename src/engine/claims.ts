// Which actions of one call a counter would count, and under which keys.
import type { Action } from "../event/action.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import { spend } from "../rules/effort.ts";
import { secretsOf } from "../rules/pattern/flow.ts";
import { isPathEffect, isUnreadable } from "../rules/pattern/target-keys.ts";
import type { RuleGroup } from "../rules/group.ts";
import type { KeyedCounter } from "../rules/rule-set.ts";
import { MAYBE, NO, or, type Truth } from "../rules/truth.ts";

export interface Claim {
  readonly counter: KeyedCounter;
  /** The action's place in the call. */
  readonly index: number;
  readonly keys: readonly string[];
  readonly truth: Truth;
  /** Its truth if the call's output turns out to hold a secret. */
  readonly truthIfSecret: Truth;
}

/** What it costs to count one action, in the units of rules/effort.ts. */
const COUNTING = 500;

const UNKEYED = [""];
const UNKNOWN = [ANY_TEXT];
const NONE: readonly never[] = [];

function inputKeysOf({ inputKey }: CallStep): readonly string[] {
  return inputKey === "" ? UNKNOWN : [inputKey];
}

/** An action that lacks what `same` names has no key, and is the same as no other. */
export function keysOf(
  { same }: KeyedCounter,
  action: Action,
  step: CallStep,
  actions: readonly Action[],
): readonly string[] {
  if (same === undefined) return UNKEYED;
  if (same === "input") return inputKeysOf(step);
  if (same === "secret") return secretsOf(action, step, actions);
  if (action.effect === "none") return isUnreadable(action) ? UNKNOWN : NONE;
  return isPathEffect(action.effect) === (same === "path") ? [action.target] : NONE;
}

/** In the order of the actions. */
export function claimsOf(group: RuleGroup, step: CallStep, actions: readonly Action[]): readonly Claim[] {
  const claims: Claim[] = [];
  for (let index = 0; index < actions.length; index++) {
    const action = actions[index] as Action;
    for (const { counter, test, testIfSecret } of group.planFor(step, action).counters) {
      const truth = test?.(action, step, actions) ?? NO;
      const truthIfSecret = counter.matcherIfSecret ? (testIfSecret?.(action, step, actions) ?? NO) : truth;
      if (truth === NO && truthIfSecret === NO) continue;
      spend(COUNTING);
      const claim = { counter, index, keys: keysOf(counter, action, step, actions), truth, truthIfSecret };
      claims.push(counter.unit === "command" && index > 0 ? absorbing(claims, claim, actions) : claim);
    }
  }
  return claims;
}

/** The claims of a call that is erased or too costly to match: it may count for every counter. */
export function unsureClaims(group: RuleGroup, step: CallStep): Claim[] {
  const counters = group.counters.filter(({ unit, prompt }) => unit !== "token" && !prompt);
  return counters.map((counter) => {
    const keys =
      counter.same === undefined ? UNKEYED : counter.same === "input" ? inputKeysOf(step) : UNKNOWN;
    return { counter, index: 0, keys, truth: MAYBE, truthIfSecret: MAYBE };
  });
}

/** For `limit`, a command with its actions and wrappers is one call. Under `same: input`, so is a whole line. */
function isOneCall({ same }: KeyedCounter, earlier: Action | undefined, later: Action | undefined): boolean {
  if (same === "input") return true;
  const [one, other] = [earlier?.command, later?.command];
  if (!one || !other || one.index === other.index) return true;
  return one.index + 1 === other.index && other.via[one.via.length] === one.program;
}

/** Takes out of `claims` the one that this claim repeats, if there is one. */
function absorbing(claims: Claim[], claim: Claim, actions: readonly Action[]): Claim {
  const { counter, keys } = claim;
  for (let at = claims.length - 1; at >= 0; at--) {
    const earlier = claims[at] as Claim;
    if (earlier.counter !== counter) continue;
    if (!isOneCall(counter, actions[earlier.index], actions[claim.index])) break;
    if (earlier.keys.length !== keys.length || earlier.keys.some((key, place) => key !== keys[place]))
      continue;
    claims.splice(at, 1);
    const truth = or(earlier.truth, claim.truth);
    return { ...claim, truth, truthIfSecret: or(earlier.truthIfSecret, claim.truthIfSecret) };
  }
  return claim;
}
