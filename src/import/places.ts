// The facts about where an imported call was made: its root and its user's home.
import { existsSync } from "node:fs";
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

export interface RecordedPlace {
  readonly cwd: string | undefined;
  readonly root: string | undefined;
  readonly home: string | undefined;
}

/** The places of one session. */
export class SessionPlaces {
  readonly #known = new Map<string | undefined, RecordedPlace>();
  readonly #root: string | undefined;
  readonly #repository: string | undefined;
  readonly #home: string | undefined;

  /** `file` is the transcript; `ownHome` is the home of whoever imports it. */
  constructor(firstCwd: string | undefined, file: string, ownHome: string) {
    const first = firstCwd === undefined ? undefined : toFolder(firstCwd);
    const worktree = first?.startsWith("/") ? findWorktree(first) : undefined;
    const isGoneWorktree = first !== undefined && !isHere(first) && usualWorktreeOf(first) !== undefined;
    this.#repository = worktree?.commonDir;
    this.#root = isGoneWorktree || worktree?.root === ownHome ? first : (worktree?.root ?? first);
    this.#home = homeOf(first, file, ownHome);
  }

  at(cwd: string | undefined): RecordedPlace {
    let place = this.#known.get(cwd);
    if (!place) {
      const folder = cwd === undefined ? undefined : toFolder(cwd);
      const root = folder === undefined ? this.#root : this.#rootOf(folder);
      place = { cwd: folder, root, home: this.#home };
      this.#known.set(cwd, place);
    }
    return place;
  }

  #rootOf(folder: string): string | undefined {
    const first = this.#root;
    if (first === undefined) return undefined;
    if (this.#repository !== undefined && isHere(folder)) {
      return (
        [...worktreesAround(folder)].find(({ commonDir }) => commonDir === this.#repository)?.root ?? first
      );
    }
    const main = usualWorktreeOf(first)?.main;
    if (main !== undefined && isWithin(first, folder)) return first;
    const entered = usualWorktreeOf(folder);
    if (entered?.main === (main ?? first)) return entered.root;
    return main !== undefined && isWithin(main, folder) ? main : first;
  }
}

function homeOf(folder: string | undefined, file: string, ownHome: string): string | undefined {
  if (folder !== undefined && isWithin(ownHome, folder)) return ownHome;
  const isInAgentsFolder = file.startsWith(`${ownHome}/.`);
  return USUAL_HOME.exec(folder ?? "")?.[0] ?? (isInAgentsFolder ? ownHome : undefined);
}
