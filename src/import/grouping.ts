// Gives each session its project. Where its folder still exists, git says; the rest go by what was recorded.
import path from "node:path";
import { findWorktree, normaliseRemote, remoteOf } from "../home/git.ts";
import { identify, type ProjectIdentity } from "../home/projects.ts";
import { appendTo } from "../base/collections.ts";
import { isHere, toFolder, usualWorktreeOf } from "./places.ts";
import type { SessionStart } from "./survey.ts";

/** A session whose folder is not on this machine. */
interface Stray {
  readonly start: SessionStart;
  readonly folder: string;
  readonly remote: string | undefined;
  /** `folder` only stands in for a main folder that is not known. */
  readonly isApart: boolean;
}

/** Transcripts that someone filed together are one project's if this many agree on its name. */
const COLLECTION = { leastSessions: 5, leastShare: 0.75 };

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) appendTo(groups, keyOf(item), item);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function nameOf({ folder, remote }: Stray): string {
  return path
    .basename(remote ?? folder)
    .toLowerCase()
    .replace(/[-_. ]/g, "");
}

export class Grouping {
  readonly #onThisMachine = new Map<string, ProjectIdentity | undefined>();
  /** Folders and remotes that belong together, each pointing towards the one that stands for them all. */
  readonly #links = new Map<string, string>();
  readonly #projects = new Map<string, ProjectIdentity>();

  /** `known` are projects that a session may belong to though none of `starts` is in them. */
  constructor(starts: readonly SessionStart[], known: readonly ProjectIdentity[]) {
    const present = starts.flatMap((start) => this.#present(start) ?? []);
    const strays = starts.filter((start) => !this.#present(start)).map(strayOf);
    const projects = [...known.filter((one) => isHere(one.path)), ...present, ...known];
    for (const { folder, remote } of strays) if (remote) this.#link(folder, remote);
    this.#linkSubfolders(strays);
    this.#linkByName(strays, projects);
    for (const filed of groupBy(strays, ({ start }) => path.dirname(start.file))) this.#linkCollection(filed);
    for (const project of projects) {
      for (const key of [project.path, project.remote]) if (key) this.#name(key, project);
    }
    for (const group of groupBy(strays, ({ folder }) => this.#top(folder))) this.#nameAfterCommonest(group);
  }

  projectOf(start: SessionStart): ProjectIdentity {
    const present = this.#present(start);
    if (present) return present;
    const { folder, remote } = strayOf(start);
    const project = this.#projects.get(this.#top(folder)) ??
      this.#projects.get(this.#top(remote ?? folder)) ?? { path: folder, remote };
    for (const key of [folder, remote]) if (key) this.#name(key, project);
    return project;
  }

  #present({ cwd, remote }: SessionStart): ProjectIdentity | undefined {
    if (cwd === undefined) return undefined;
    const key = `${cwd}\n${remote}`;
    if (!this.#onThisMachine.has(key)) this.#onThisMachine.set(key, identifyHere(toFolder(cwd), remote));
    return this.#onThisMachine.get(key);
  }

  #top(key: string): string {
    let top = key;
    for (let next = this.#links.get(top); next !== undefined; next = this.#links.get(top)) top = next;
    if (top !== key) this.#links.set(key, top);
    return top;
  }

  #link(one: string, other: string): void {
    const [from, to] = [this.#top(one), this.#top(other)];
    if (from !== to) this.#links.set(from, to);
  }

  #name(key: string, project: ProjectIdentity): void {
    if (!this.#projects.has(this.#top(key))) this.#projects.set(this.#top(key), project);
  }

  /** A session that began below another's folder, both on a branch, began in the same repository. */
  #linkSubfolders(strays: readonly Stray[]): void {
    const onBranch = strays.filter(({ start }) => start.branch);
    const folders = new Set(onBranch.map(({ folder }) => folder));
    for (const { folder, remote } of onBranch) {
      if (remote) continue;
      // The search stops below `/home/NAME`: a home may be a repository itself, apart from the projects in it.
      for (let above = path.dirname(folder); above.split("/").length > 3; above = path.dirname(above)) {
        if (folders.has(above)) this.#link(folder, above);
      }
    }
  }

  /** A worktree in an agent's own folder joins the one project that has its name. */
  #linkByName(strays: readonly Stray[], projects: readonly ProjectIdentity[]): void {
    const mains = [
      ...projects.map((one) => one.path),
      ...strays.flatMap((one) => (one.isApart ? [] : one.folder)),
    ];
    const unplaced = strays.flatMap(({ folder, remote, isApart }) => (isApart && !remote ? folder : []));
    for (const folder of new Set(unplaced)) {
      const namesakes = new Set(
        mains.filter((main) => main !== folder && path.basename(main) === path.basename(folder)),
      );
      if (namesakes.size === 1) for (const main of namesakes) this.#link(folder, main);
    }
  }

  /** Joins transcripts that were filed together. A team's come from a folder for each member, and few name a remote. */
  #linkCollection(filed: readonly Stray[]): void {
    const [majority = []] = groupBy(filed, nameOf);
    const [example] = majority;
    if (
      !example ||
      majority.length < Math.max(COLLECTION.leastSessions, filed.length * COLLECTION.leastShare)
    )
      return;
    // Codex files all projects' sessions together, by day, so its folders are no collections.
    if (/^(?:\d+|archived_sessions)$/.test(path.basename(path.dirname(example.start.file)))) return;
    for (const stray of filed) {
      if (!stray.remote || nameOf(stray) === nameOf(example)) this.#link(stray.folder, example.folder);
    }
  }

  #nameAfterCommonest(group: readonly Stray[]): void {
    const remote = group.findLast((stray) => stray.remote)?.remote;
    const mains = group.filter(({ isApart }) => !isApart);
    const namedAsRemote = mains.filter(({ folder }) => path.basename(folder) === path.basename(remote ?? ""));
    const best = [namedAsRemote, mains].find((strays) => strays.length > 0) ?? group;
    const folder = groupBy(best, (stray) => stray.folder)[0]?.[0]?.folder;
    if (folder !== undefined) this.#name(folder, { path: folder, remote });
  }
}

function strayOf(start: SessionStart): Stray {
  // A session that names no folder at all is kept with those filed beside it.
  const cwd = start.cwd === undefined ? path.dirname(start.file) : toFolder(start.cwd);
  const worktree = usualWorktreeOf(cwd);
  const remote = start.remote && normaliseRemote(start.remote);
  return { start, folder: worktree?.main ?? cwd, remote, isApart: worktree?.isApart ?? false };
}

function identifyHere(cwd: string, remote: string | undefined): ProjectIdentity | undefined {
  if (!cwd.startsWith("/")) return undefined;
  const usual = usualWorktreeOf(cwd);
  // What is left of a removed worktree is no project of its own.
  if (isHere(cwd) && (!usual || findWorktree(cwd))) return identify(cwd);
  if (usual) return !usual.isApart && isHere(usual.main) ? identify(usual.main) : undefined;
  const around = findWorktree(cwd);
  return around && (!remote || normaliseRemote(remote) === remoteOf(around)) ? identify(cwd) : undefined;
}
