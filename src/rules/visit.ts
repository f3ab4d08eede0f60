// A session may act in a project other than the one that it began in. That project's rules then judge, and
// count, only the actions inside it, with its root as theirs.
import { isWithin } from "../base/path.ts";
import type { Action } from "../event/action.ts";
import { callWith, type CallStep } from "../event/step.ts";
import { isPathEffect } from "./pattern/target-keys.ts";

/** A call as the rules of a visited project see it. */
interface Visit extends CallStep {
  readonly sessionRoot: string | undefined;
}

/** The folder in which an action runs, and the path that it acts on. */
export function placesOf(action: Action, cwd: string | undefined): [folder?: string, target?: string] {
  return [action.command?.cwd ?? cwd, isPathEffect(action.effect) ? action.target : undefined];
}

export function asVisitTo(root: string, step: CallStep): CallStep {
  // The recorded branch is that of the call's folder.
  const branch = step.cwd !== undefined && isWithin(root, step.cwd) ? step.branch : undefined;
  return callWith(step, { root, branch, sessionRoot: step.root }) satisfies Visit;
}

/** `step` is from `asVisitTo`. Where the session's own project is nested in the visited one, its files are not inside. */
export function actsInside(root: string, action: Action, step: CallStep): boolean {
  const { sessionRoot } = step as Visit;
  const nested = sessionRoot !== undefined && isWithin(root, sessionRoot) ? sessionRoot : undefined;
  return placesOf(action, step.cwd).some(
    (place) => place !== undefined && isWithin(root, place) && !(nested && isWithin(nested, place)),
  );
}
