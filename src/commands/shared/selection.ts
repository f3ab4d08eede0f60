// The flags that choose a history.
import { InputError } from "../../base/errors.ts";
import { CONTINUES_A_FLAG } from "../../view/help.ts";
import { listFlag, switchFlag, textFlag, wordsArgument } from "./flags.ts";

export const projectFlag = textFlag("project", "NAME", "Another project, by name, path or id");

export const projectFlags = {
  project: projectFlag,
  allProjects: switchFlag("all-projects", "Every project, not only the one in this folder"),
};

export const storedSelectionFlags = {
  since: textFlag("since", "WHEN", "Only calls since a date (2026-11-01) or an age (30d)"),
  until: textFlag("until", "WHEN", "Only calls up to a date, that day included, or an age"),
  agent: textFlag("agent", "AGENT", "Only this agent's sessions"),
  session: textFlag("session", "ID", "Only the session whose id starts with this"),
  ...projectFlags,
};

export const selectionFlags = {
  ...storedSelectionFlags,
  from: listFlag("from", "PATH…", "Read these transcripts or exports, and store nothing"),
  morePaths: wordsArgument(CONTINUES_A_FLAG, ""),
};

/** In `--from A B`, the parser takes `B` for an argument. This moves such paths into `from`. */
export function withAllPaths<Flags extends Record<"from" | "morePaths", readonly string[]>>({
  morePaths,
  ...flags
}: Flags): Omit<Flags, "morePaths"> {
  if (flags.from.length === 0 && morePaths[0] !== undefined) {
    throw new InputError(
      `Unexpected argument "${morePaths[0]}"; to read transcripts, put --from before their paths.`,
    );
  }
  return { ...flags, from: [...flags.from, ...morePaths] };
}
