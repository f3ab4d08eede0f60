// What the user, or the agent's own permissions, ever said no to.
import type { Allowance } from "../agents/allowlist.ts";
import type { CallStep } from "../event/step.ts";
import { builtInTable } from "../shell/table.ts";
import { parseWords } from "../shell/words.ts";
import { commandsOf } from "../suggest/command-names.ts";
import { startsWith } from "./requests.ts";

/**
 * Goes by what commands mean, not by how they were typed, and blames every command of a refused line:
 * nothing records which of them the answer was about.
 */
export function wasRefused(allowance: Allowance, refused: readonly CallStep[]): boolean {
  if (allowance.kind !== "command") {
    const { name } = allowance;
    return refused.some(
      ({ tool, actions }) => tool === name || actions.some(({ target }) => target === name),
    );
  }
  const wanted = parseWords(allowance.words, builtInTable);
  const isCovered = (step: CallStep): boolean =>
    commandsOf(step).some(
      ({ program, args }) =>
        program === wanted.program &&
        startsWith(args, wanted.args) &&
        (!allowance.exact || args.length === wanted.args.length),
    );
  return refused.some(isCovered);
}
