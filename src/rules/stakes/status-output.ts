// Reads what `git status` printed in a transcript.
import { resolvePath } from "../../shell/paths.ts";
import type { Content } from "./git-contents.ts";

interface StatusShown {
  /** The contents that the worktree is shown not to have. */
  readonly absent: readonly Content[];
  /** Files that are shown to have unstaged changes. */
  readonly changed: readonly string[];
}

const NOTHING_PRINTED = /^\s*(\(Bash completed with no output\)|## .*)?\s*$/;
const UNSTAGED_SECTION = /^Changes not staged for commit:\n((?:[ \t].*\n?)+)/m;
const MODIFIED = /^\tmodified: +(\S+)$|^[ MA]M (\S+)$/gm;

/** `isAlone`: the call ran nothing else, so no output at all is the short format's way to say "clean". */
export function readStatusOutput(
  output: string | undefined,
  { cwd, isAlone }: { readonly cwd: string; readonly isAlone: boolean },
): StatusShown {
  if (output === undefined) return { absent: [], changed: [] };
  if (output.includes("nothing to commit, working tree clean") || (isAlone && NOTHING_PRINTED.test(output)))
    return { absent: ["unstaged", "staged", "untracked"], changed: [] };
  if (output.includes("nothing added to commit but untracked files present"))
    return { absent: ["unstaged", "staged"], changed: [] };
  const listed = output.includes("\tmodified:") ? (UNSTAGED_SECTION.exec(output)?.[1] ?? "") : output;
  const changed = [...listed.matchAll(MODIFIED)].map(([, long, short]) =>
    resolvePath(cwd, long ?? short ?? ""),
  );
  return { absent: [], changed };
}
