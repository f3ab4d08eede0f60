// Looks up Claude Code's pooled entries, for one call.
import { isWithin } from "../../base/path.ts";
import { resolvePath } from "../../shell/paths.ts";
import type { ListEntry, PermissionList, SessionFolders } from "../policy.ts";
import { isAmong } from "./built-ins.ts";

/** The folders in which Claude Code keeps a session's own notes, plans and outputs. It never asks about them. */
const OWN_FOLDERS =
  /\/\.claude\/(plans|projects\/[^/]+\/(memory|[^/]+\/tool-results))\/|^(\/private)?\/tmp\/claude-\d+\/[^/]+\/[^/]+\/(scratchpad|tasks)\//;

export type EntryIndex = ReadonlyMap<string, readonly ListEntry[]>;

export function indexKey(list: PermissionList, tool: string | undefined): string {
  return `${list} ${tool ?? ""}`;
}

export class ListsInForce {
  readonly folders: SessionFolders;
  readonly cwd: string;
  readonly #index: EntryIndex;
  readonly #addedFolders: readonly string[];

  constructor(index: EntryIndex, addedFolders: readonly string[], folders: SessionFolders, cwd: string) {
    this.#index = index;
    this.#addedFolders = addedFolders;
    this.folders = folders;
    this.cwd = cwd;
  }

  /** The entries with brackets for a tool. Without a tool, those that name whole tools. */
  entries(list: PermissionList, tool: string | undefined): readonly ListEntry[] {
    return this.#index.get(indexKey(list, tool)) ?? [];
  }

  /** Any `Read(…)` deny makes Claude Code ask about reads whose paths it cannot work out. */
  get deniesReads(): boolean {
    return this.entries("deny", "Read").length > 0;
  }

  /** The first entry that fits any of the subjects. */
  find(
    list: PermissionList,
    tool: string | undefined,
    ...subjects: readonly string[]
  ): ListEntry | undefined {
    return this.entries(list, tool).find((entry) =>
      subjects.some((subject) => entry.fits(subject, this.folders)),
    );
  }

  /** As in a gitignore file, an entry such as `Edit(!ok.lock)` takes a path out again. */
  findPath(list: PermissionList, tool: "Read" | "Edit", path: string): ListEntry | undefined {
    const fitting = this.entries(list, tool).filter((entry) => entry.fits(path, this.folders));
    return fitting.some(({ text }) => text.startsWith(`${tool}(!`)) ? undefined : fitting[0];
  }

  resolve(written: string, from = this.cwd): string {
    return resolvePath(
      from,
      written.replace(/^~(?=\/|$)/, () => this.folders.home),
    );
  }

  /** The call's own folder always counts, since Claude Code never lets the shell stay outside. */
  isInProject(path: string): boolean {
    const added = this.#addedFolders.map((folder) => this.resolve(folder, this.folders.start));
    return [this.folders.start, this.cwd, ...added].some((folder) => isWithin(folder, path));
  }
}

export function isOwnFile(path: string): boolean {
  return OWN_FOLDERS.test(path);
}

/** A worktree that Claude Code made lies under `.claude`, and is not protected for that. */
export function isProtected(path: string): boolean {
  const names = path.toLowerCase().replaceAll("/.claude/worktrees/", "/").split("/");
  return !isOwnFile(path) && names.some((name) => isAmong("protectedNames", name));
}
