import * as Argument from "effect/cli/Argument";
import * as Flag from "effect/cli/Flag";
import { InputError } from "../../base/errors.ts";
import type { Selection } from "../../replay/histories.ts";
import { CONTINUES_A_FLAG } from "../../view/help.ts";
import { optionalFlag, switchFlag } from "./output.ts";

/** The flags that choose a history, shared by every command that folds one. */
export const selectionFlags = {
  since: optionalFlag(
    Flag.withMetavar(Flag.String("since"), "WHEN"),
    "Only calls since a date (2026-11-01) or an age (30d)",
  ),
  agent: optionalFlag(Flag.String("agent"), "Only this agent's sessions"),
  session: optionalFlag(
    Flag.withMetavar(Flag.String("session"), "ID"),
    "Only the session whose id starts with this",
  ),
  project: optionalFlag(
    Flag.withMetavar(Flag.String("project"), "NAME"),
    "Another project, by name, path or id",
  ),
  allProjects: switchFlag("all-projects", "Every project, not only the one in this folder"),
  from: Flag.String("from").pipe(
    Flag.withDescription("Read these transcripts or exports, and store nothing"),
    Flag.withMetavar("PATH…"),
    Flag.atLeast(0),
  ),
  morePaths: Argument.variadic(Argument.String(CONTINUES_A_FLAG)),
};

export const projectFlag = selectionFlags.project;

export interface SelectionFlags extends Omit<Selection, "from"> {
  readonly from: readonly string[];
  readonly morePaths: readonly string[];
}

export function selectionOf(flags: SelectionFlags): Selection {
  if (flags.from.length === 0 && flags.morePaths[0] !== undefined) {
    throw new InputError(
      `Unexpected argument "${flags.morePaths[0]}"; to read transcripts, put --from before their paths.`,
    );
  }
  const { since, agent, session, project, allProjects } = flags;
  return { since, agent, session, project, allProjects, from: [...flags.from, ...flags.morePaths] };
}
