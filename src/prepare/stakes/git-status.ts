// Asks git what a worktree holds that no commit does.
import path from "node:path";
import type { Worktree } from "../../home/git.ts";
import { runGit, type Setting } from "../../home/run-git.ts";
import type { Content } from "../../rules/stakes/git-contents.ts";

export interface StatusEntry {
  /** Absolute, without a final slash. */
  readonly path: string;
  /** An ignored folder or another repository, whose files git does not list. */
  readonly isFolder: boolean;
  readonly contents: readonly Content[];
  /** The last commit does not have the file. */
  readonly isNew: boolean;
}

/** With more paths than this, it is quicker to ask about the whole worktree. */
const MAX_PATHSPECS = 200;
const STATUS =
  "status --porcelain=v1 -z --untracked-files=all --ignored=matching --no-renames --ignore-submodules=all";

/**
 * `git status` runs a file's clean filter to compare it, so this empties each filter. Only git can tell which files
 * it takes settings from. The user's own filters go too: that of Git LFS runs programs that a repository names.
 */
function withoutFilters(root: string, deadline: number): Setting[] {
  const keys = runGit(root, ["config", "--list", "--name-only", "-z"], deadline).split("\0");
  return keys
    .filter((key) => /^filter\..*\.(clean|process|required)$/s.test(key))
    .map((key) => {
      // `-c` ends a key at its first equals sign, and a name that is not UTF-8 cannot be given back to git.
      if (/[=\ufffd]/.test(key)) throw new Error(`${key} cannot be switched off`);
      return [key, key.endsWith("required") ? "false" : ""];
    });
}

function contentsOf(index: string, worktree: string): Content[] {
  if (index === "?") return ["untracked"];
  if (index === "!") return ["ignored"];
  // Both sides of a conflict are in commits.
  if (index === "U" || worktree === "U" || index + worktree === "AA") return [];
  const contents: Content[] = "MTA".includes(worktree) ? ["unstaged"] : [];
  return "MTA".includes(index) ? [...contents, "staged"] : contents;
}

/** The entries at or under `paths`, which are absolute and lie in the worktree. */
export function statusOf({ root }: Worktree, paths: readonly string[], deadline: number): StatusEntry[] {
  const named = paths.length > MAX_PATHSPECS ? [] : paths.map((each) => path.relative(root, each) || ".");
  const settings = withoutFilters(root, deadline);
  const lines = runGit(root, [...STATUS.split(" "), "--", ...named], deadline, settings).split("\0");
  return lines.slice(0, -1).map((line) => ({
    path: path.resolve(root, line.slice(3)),
    isFolder: line.endsWith("/"),
    contents: contentsOf(line.charAt(0), line.charAt(1)),
    isNew: /^([?!A]| A)/.test(line),
  }));
}
