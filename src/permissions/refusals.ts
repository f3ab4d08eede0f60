// What the user, or the agent's own permissions, ever said no to.
import type { Command } from "../event/action.ts";
import type { CallStep } from "../event/step.ts";
import { actionsOf } from "../shell/actions.ts";
import { commandsOf } from "../suggest/command-names.ts";
import { isHarmless, startsWith } from "./offer.ts";
import type { Allowance } from "./policy.ts";

const SCENE_SETTERS = new Set(["cd", "pushd", "popd", "export", "set", "source", ".", "tee"]);

function mayBeTheReason({ program, args, readOnly }: Command): boolean {
  return !readOnly && !SCENE_SETTERS.has(program) && !isHarmless([program, ...args]);
}

/**
 * How many refused calls the allowance covers, by what commands mean and not by how they were typed. Nothing
 * records which command of a line an answer was about, so a harmless one is blamed only if no other could be:
 * not `go test` in `go test && git push`.
 */
export function timesRefused(allowance: Allowance, refused: readonly CallStep[]): number {
  if (allowance.kind !== "command") {
    const { name } = allowance;
    return refused.filter(
      ({ tool, actions }) => tool === name || actions.some(({ target }) => target === name),
    ).length;
  }
  const typed = { kind: "argv", argv: allowance.words } as const;
  const wanted = commandsOf({ actions: actionsOf([typed], { cwd: "/", home: "/" }) }).at(-1);
  const isCovered = ({ program, args }: Command): boolean =>
    program === wanted?.program &&
    startsWith(args, wanted.args) &&
    (!allowance.exact || args.length === wanted.args.length);
  const isToBlame = (commands: readonly Command[]): boolean =>
    commands.some(isCovered) && !commands.some((each) => !isCovered(each) && mayBeTheReason(each));
  return refused.map(commandsOf).filter(isToBlame).length;
}
