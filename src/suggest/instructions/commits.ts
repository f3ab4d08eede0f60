// What git knows of a file's lines. Only commits are read, never the worktree, so git runs no filter.
import path from "node:path";
import { readTextIfExists } from "../../base/files.ts";
import { findWorktree } from "../../home/git.ts";
import { runGit } from "../../home/run-git.ts";

export interface LineCommit {
  readonly commit: string;
  readonly time: number;
}

const PATIENCE_MS = 10_000;
const BLAME = "blame --line-porcelain --no-textconv --no-ignore-revs-file -w -M HEAD --";
const BLAMED_LINE = /^([\da-f]{40,}) \d+ \d+[^]*?^committer-time (\d+)$[^]*?^\t(.*)/gm;

/** Empty if git is missing, or knows no such file. */
function ask(file: string, args: readonly string[]): string {
  try {
    return runGit(path.dirname(file), args, Date.now() + PATIENCE_MS);
  } catch {
    return "";
  }
}

/** For each line of the file as it is now, the commit that last changed it, if git knows one. */
export function commitsOfLines(file: string): (LineCommit | undefined)[] {
  const worktree = findWorktree(path.dirname(file));
  if (!worktree) return [];
  // A shallow clone puts all that is older into its first commit.
  const cutOff = readTextIfExists(path.join(worktree.commonDir, "shallow")) ?? "";
  const byText = new Map<string, LineCommit>();
  for (const [, commit = "", seconds, text = ""] of ask(file, [
    ...BLAME.split(" "),
    path.basename(file),
  ]).matchAll(BLAMED_LINE)) {
    const time = 1000 * Number(seconds);
    // Of two lines with the same text the later date is taken, which can only lower a count.
    if (!cutOff.includes(commit) && time > (byText.get(text.trim())?.time ?? 0))
      byText.set(text.trim(), { commit, time });
  }
  return (readTextIfExists(file) ?? "").split(/\r\n?|\n/).map((line) => byText.get(line.trim()));
}

export function linesAt(commit: string, file: string): string[] {
  return ask(file, ["cat-file", "blob", `${commit}:./${path.basename(file)}`]).split(/\r\n?|\n/);
}
