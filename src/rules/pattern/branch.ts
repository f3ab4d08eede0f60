// The recorded branch is that of the call's folder, before the call. A line may leave either.
import type { Action, Command } from "../../event/action.ts";
import { ANY_TEXT, isKnown } from "../../event/partial-text.ts";
import { isWithin } from "../../base/path.ts";
import type { CallStep } from "../../event/step.ts";

const CREATING = ["b", "B", "c", "C", "branch", "create", "force-create", "orphan"];

/** The branch that the command moves to: empty for none, undefined if it stays. */
function branchAfter({ args, options }: Command): string | undefined {
  const [subcommand, name, ...paths] = args;
  if (subcommand !== "checkout" && subcommand !== "switch") return undefined;
  const creation = options.find((option) => CREATING.includes(option.name));
  if (creation) return creation.value ?? name ?? ANY_TEXT;
  if (options.some((option) => option.name === "detach")) return "";
  if (name === undefined || paths.length > 0 || options.some((option) => option.name === ""))
    return undefined;
  if (name === "-") return ANY_TEXT;
  // `git checkout a.ts` restores a file.
  return subcommand === "checkout" && /^\.|\.[a-z]+$|\/$/i.test(name) ? undefined : name;
}

/** The branch on which an action runs. Empty if there is none, undefined if it is not known. */
export function branchAt(action: Action, step: CallStep, actions: readonly Action[]): string | undefined {
  const { command } = action;
  if (!command) return step.branch;
  for (let at = actions.indexOf(action) - 1; at >= 0; at--) {
    const earlier = actions[at]?.program === "git" ? actions[at]?.command : undefined;
    if (!earlier || earlier.index === command.index || earlier.cwd !== command.cwd) continue;
    const branch = command.lacksSuccessOf.includes(earlier.index) ? undefined : branchAfter(earlier);
    if (branch !== undefined) return branch;
  }
  const hasLeft = step.root !== undefined && isKnown(command.cwd) && !isWithin(step.root, command.cwd);
  return hasLeft && command.cwd !== step.cwd ? undefined : step.branch;
}
