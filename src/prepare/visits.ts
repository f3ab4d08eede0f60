// Which other projects a call acts in. This goes into its event, so that replay finds their rules as the hook did.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { Action } from "../event/action.ts";
import type { Place } from "../event/tool-use.ts";
import { findWorktree } from "../home/git.ts";
import { placesOf } from "../rules/visit.ts";

/** No system has a longer path. */
const MAX_PATH_LENGTH = 4096;

/** Remembers what it finds on the disk, so the hook makes one for each call and import one for its run. */
export class VisitFinder {
  readonly #roots = new Map<string, string | undefined>();
  readonly #repositories = new Map<string, string | undefined>();

  /** The top of the repository around a folder. Outside any, the nearest folder with a rule file. */
  #rootAround(folder: string): string | undefined {
    if (this.#roots.has(folder)) return this.#roots.get(folder);
    let root: string | undefined = folder;
    if (!existsSync(`${folder}/.git`)) {
      const above = folder === "/" ? undefined : this.#rootAround(posix.dirname(folder));
      root = above ?? (existsSync(`${folder}/hindcast.yaml`) ? folder : undefined);
    }
    this.#roots.set(folder, root);
    return root;
  }

  #repositoryAt(root: string): string | undefined {
    if (!this.#repositories.has(root)) this.#repositories.set(root, findWorktree(root)?.commonDir);
    return this.#repositories.get(root);
  }

  /** Another worktree of the session's own repository is no other project. */
  visitsOf(actions: readonly Action[], { cwd, root: own }: Place): string[] | undefined {
    // If a transcript does not say where its session began, any project may be its own.
    if (own === undefined) return undefined;
    const roots = new Set<string>();
    for (const action of actions) {
      const [folder, target] = placesOf(action, cwd);
      for (const place of [folder, target && (action.recursive ? target : posix.dirname(target))]) {
        if (place === own || !place?.startsWith("/") || place.length > MAX_PATH_LENGTH) continue;
        const root = this.#rootAround(place);
        if (root !== undefined && root !== own) roots.add(root);
      }
    }
    const ownRepository = roots.size > 0 ? this.#repositoryAt(own) : undefined;
    const others = [...roots].filter((root) => !ownRepository || this.#repositoryAt(root) !== ownRepository);
    return others.length > 0 ? others : undefined;
  }
}
