// The keys under which a counter files an action: its values of all that `same` names.
import type { Action } from "../event/action.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import { branchAt } from "../rules/pattern/branch.ts";
import { secretsOf } from "../rules/pattern/flow.ts";
import { isPathEffect, isUnreadable } from "../rules/pattern/target-keys.ts";
import type { Binding } from "../rules/pattern/variables.ts";
import type { SameKey } from "../rules/rule-file.ts";

/** An action, with the call that it is part of. */
export interface PlacedAction {
  readonly action: Action;
  readonly step: CallStep;
  readonly actions: readonly Action[];
}

/** The empty key is that of a counter without `same`, so an empty value needs a stand-in. */
export const UNKEYED = [""];
const EMPTY_VALUE = "\u001e";
const SEPARATOR = "\u001f";
const UNKNOWN = [ANY_TEXT];

function valuesOf(
  part: SameKey,
  { action, step, actions }: PlacedAction,
  binding: Binding,
): readonly string[] {
  switch (part) {
    case "path":
    case "host":
      if (action.effect === "none") return isUnreadable(action) ? UNKNOWN : [];
      return isPathEffect(action.effect) === (part === "path") ? [action.target] : [];
    case "secret":
      return secretsOf(action, step, actions);
    case "input":
      return [step.inputKey || ANY_TEXT];
    case "cwd":
      return [action.command?.cwd ?? step.cwd ?? ANY_TEXT];
    case "branch":
      return [(branchAt(action, step, actions) ?? ANY_TEXT) || EMPTY_VALUE];
    default:
      return [(binding[part] ?? ANY_TEXT) || EMPTY_VALUE];
  }
}

/** Every pair of one of `firsts` and one of `rests`, as a key. */
export function joinedKeys(firsts: readonly string[], rests: readonly string[]): readonly string[] {
  if (rests[0] === "") return firsts;
  return firsts.flatMap((first) => rests.map((rest) => first + SEPARATOR + rest));
}

/** An action that lacks something that `same` names has no key, and is the same as no other. */
export function keysOf(
  same: readonly SameKey[],
  placed: PlacedAction,
  binding: Binding = {},
): readonly string[] {
  let keys: readonly string[] = UNKEYED;
  for (let at = same.length - 1; at >= 0; at--)
    keys = joinedKeys(valuesOf(same[at] as SameKey, placed, binding), keys);
  return keys;
}

/** The key of a call of which nothing is known but its `inputKey`. */
export function unknownKeys(same: readonly SameKey[], { inputKey }: CallStep): readonly string[] {
  return [same.map((part) => (part === "input" && inputKey) || ANY_TEXT).join(SEPARATOR)];
}
