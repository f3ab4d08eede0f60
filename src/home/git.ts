// Reads git's own files: starting git would cost more than the whole hook.
import { existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { readTextIfExists } from "../base/files.ts";

export interface Worktree {
  /** Spelled as the folder that was asked about is, symbolic links unresolved. */
  readonly root: string;
  readonly gitDir: string;
  /** The real path of what all worktrees of the repository share. */
  readonly commonDir: string;
}

/** Reads only a regular file: an unpacked archive may hold a pipe there, or a link to an endless device. */
export function readGitFile(file: string): string | undefined {
  return existsSync(file) && statSync(file).isFile() ? readTextIfExists(file) : undefined;
}

function worktreeAt(root: string): Worktree | undefined {
  const dotGit = path.join(root, ".git");
  try {
    const stats = statSync(dotGit, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory()) return { root, gitDir: dotGit, commonDir: realpathSync.native(dotGit) };
    const link = /^gitdir: (.+)/.exec(readGitFile(dotGit) ?? "")?.[1];
    if (!link) return undefined;
    const gitDir = path.resolve(root, link);
    const shared = readGitFile(path.join(gitDir, "commondir"))?.trim() ?? ".";
    return { root, gitDir, commonDir: realpathSync.native(path.resolve(gitDir, shared)) };
  } catch {
    // A folder that cannot be read, or a worktree whose repository is gone.
    return undefined;
  }
}

/** The worktrees that hold `folder`, innermost first: a submodule comes before its superproject. */
export function* worktreesAround(folder: string): Generator<Worktree, undefined> {
  for (let current = folder; ; current = path.dirname(current)) {
    const worktree = worktreeAt(current);
    if (worktree) yield worktree;
    if (current === path.dirname(current)) return;
  }
}

export function findWorktree(folder: string): Worktree | undefined {
  return worktreesAround(folder).next().value;
}

/** The folder that stands for the repository and all its worktrees. */
export function mainFolderOf(worktree: Worktree): string {
  const { commonDir } = worktree;
  return path.basename(commonDir) === ".git" ? path.dirname(commonDir) : commonDir;
}

/** Empty on a detached head. Undefined where the refs are in a reftable, whose HEAD file is a decoy. */
export function branchOf(worktree: Worktree): string | undefined {
  const head = readGitFile(path.join(worktree.gitDir, "HEAD")) ?? "";
  const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? "";
  return branch === ".invalid" ? undefined : branch;
}

/** The first entry of a repository's reflog. A copy of the repository has the same, and a new one does not. */
export function firstCommitAt(mainFolder: string): string | undefined {
  try {
    return /^\w+ (\w+) /.exec(readGitFile(path.join(mainFolder, ".git/logs/HEAD")) ?? "")?.[1];
  } catch {
    return undefined;
  }
}

export function remoteOf(worktree: Worktree): string | undefined {
  const config = readGitFile(path.join(worktree.commonDir, "config")) ?? "";
  const url = /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(\S+)/m.exec(config)?.[1];
  return url && normaliseRemote(url);
}

/** `host/owner/name`, the same for SSH and HTTPS spellings, and without credentials. */
export function normaliseRemote(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\//i, "")
    .replace(/^.*@/, "")
    .replace(/:(\d+\/)?/, "/")
    .replace(/(\.git)?\/*([?#].*)?$/, "")
    .toLowerCase();
}
