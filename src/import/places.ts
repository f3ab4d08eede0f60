// The facts about where an imported call was made: its root and its user's home.
import { existsSync } from "node:fs";
import { entryOf } from "../base/collections.ts";
import { isWithin, toPosixPath } from "../base/path.ts";
import { findWorktree, worktreesAround } from "../home/git.ts";

/** A worktree that its path alone gives away. */
export interface UsualWorktree {
  readonly root: string;
  /** The repository's main folder, or a stand-in for it that ends in its name. */
  readonly main: string;
  /** It lies in an agent's own folder, so the path gives only the repository's name. */
  readonly isApart: boolean;
}

const BESIDE_OR_WITHIN =
  /^(.+?)(?:\/\.(?:claude|gemini|cursor)\/worktrees|\/\.worktrees|\/\.conductor|[-._]+worktrees)\/[^/]+/;
const ID_THEN_NAME = /^(.*\/\.(?:codex|cline)\/worktrees)\/[^/]+(\/[^/]+)/;
const NAME_THEN_ID =
  /^(.*\/(?:\.claude-worktrees|conductor\/workspaces|opencode\/worktree|copilot-worktrees)|\/(?:Users|home)\/[^/]+\/\.cursor\/worktrees)(\/[^/]+)\/[^/]+/;
const USUAL_HOME = /^(?:(?:\/mnt)?\/[a-z]\/Users|\/Users|(?:\/var)?\/home)\/[^/]+|^\/root(?=\/|$)/;

export function usualWorktreeOf(folder: string): UsualWorktree | undefined {
  const apart = ID_THEN_NAME.exec(folder) ?? NAME_THEN_ID.exec(folder);
  if (apart) return { root: apart[0], main: `${apart[1]}${apart[2]}`, isApart: true };
  const near = BESIDE_OR_WITHIN.exec(folder);
  return near?.[1] === undefined ? undefined : { root: near[0], main: near[1], isApart: false };
}

export function toFolder(cwd: string): string {
  return toPosixPath(cwd.replace(/^\\\\\?\\/, "")).replace(/(?<=[^/])\/$/, "");
}

export function isHere(folder: string): boolean {
  return folder.startsWith("/") && existsSync(folder);
}

type RecordedPlace = Record<"cwd" | "root" | "home", string | undefined>;
export type PlaceFinder = (cwd: string | undefined) => RecordedPlace;

/** Gives the place of each folder of one session. `file` is its transcript; `ownHome` is the importing user's. */
export function placesOf(firstCwd: string | undefined, file: string, ownHome: string): PlaceFinder {
  const first = firstCwd === undefined ? undefined : toFolder(firstCwd);
  const worktree = first?.startsWith("/") ? findWorktree(first) : undefined;
  const isGoneWorktree = first !== undefined && !isHere(first) && usualWorktreeOf(first) !== undefined;
  const firstRoot = isGoneWorktree || worktree?.root === ownHome ? first : (worktree?.root ?? first);
  const home = homeOf(first, file, ownHome);
  const known = new Map<string | undefined, RecordedPlace>();
  return (cwd) =>
    entryOf(known, cwd, () => {
      const folder = cwd === undefined ? undefined : toFolder(cwd);
      const root = folder && firstRoot ? rootOf(folder, firstRoot, worktree?.commonDir) : firstRoot;
      return { cwd: folder, root, home };
    });
}

/** The root of a folder that a session entered. `first` is the root in which it began, in `repository`. */
function rootOf(folder: string, first: string, repository: string | undefined): string {
  if (repository !== undefined && isHere(folder))
    return [...worktreesAround(folder)].find(({ commonDir }) => commonDir === repository)?.root ?? first;
  const main = usualWorktreeOf(first)?.main;
  if (main !== undefined && isWithin(first, folder)) return first;
  const entered = usualWorktreeOf(folder);
  if (entered?.main === (main ?? first)) return entered.root;
  return main !== undefined && isWithin(main, folder) ? main : first;
}

function homeOf(folder: string | undefined, file: string, ownHome: string): string | undefined {
  if (folder !== undefined && isWithin(ownHome, folder)) return ownHome;
  const isInAgentsFolder = file.startsWith(`${ownHome}/.`);
  return USUAL_HOME.exec(folder ?? "")?.[0] ?? (isInAgentsFolder ? ownHome : undefined);
}
