import { existsSync } from "node:fs";
import path from "node:path";
import { codeOf, InputError } from "../base/errors.ts";
import type { Home } from "../home/home.ts";
import { findProject, identify, isAtItsPath, listProjects, type Project } from "../home/projects.ts";
import { DamagedLogError } from "../log/format.ts";
import { drainSpool, Spool } from "./live/spool.ts";
import { hasLog, Store } from "./store.ts";

export interface ProjectChoice {
  /** A project's name, path or id. By default, the project of the current folder. */
  readonly project?: string | undefined;
  readonly allProjects?: boolean | undefined;
}

const DRAIN_PATIENCE_MS = 200;
const LARGEST_COPY_BYTES = 2 ** 30;

function hasRecords(project: Project): boolean {
  return hasLog(project.folder) || new Spool(project.folder).names().length > 0;
}

export function projectsWithRecords(home: Home): Project[] {
  return listProjects(home).filter(hasRecords);
}

function namedProject(home: Home, cwd: string, name: string): Project {
  const projects = projectsWithRecords(home);
  const folder = path.resolve(cwd, name);
  const atPath = projects.filter((project) => project.path === folder);
  const exact = [
    ...projects.filter(({ id }) => id === name),
    ...(atPath.length > 1 ? atPath.filter(isAtItsPath) : atPath),
  ];
  const found = exact.length > 0 ? exact : projects.filter((project) => project.name === name);
  const only = found[0] ?? (existsSync(folder) ? findProject(home, identify(folder)) : undefined);
  if (found.length > 1) {
    throw new InputError(
      `Several projects are named ${name}; give one's path: ${found.map((project) => project.path).join(", ")}.`,
    );
  }
  if (only && hasRecords(only)) return only;
  const names = projects.slice(0, 12).map((project) => project.name);
  throw new InputError(
    `No project named ${name} has a history${names.length > 0 ? `; these do: ${names.join(", ")}` : ""}.`,
  );
}

/** The chosen projects that have any records. */
export function chooseProjects(home: Home, cwd: string, choice: ProjectChoice): Project[] {
  if (choice.project !== undefined) return [namedProject(home, cwd, choice.project)];
  if (choice.allProjects) return projectsWithRecords(home);
  const here = findProject(home, identify(cwd));
  return here && hasRecords(here) ? [here] : [];
}

export function chooseProject(home: Home, cwd: string, project: string | undefined): Project {
  const [chosen] = chooseProjects(home, cwd, { project });
  if (!chosen)
    throw new InputError(
      "Nothing is recorded for this project yet; run `hindcast import` or `hindcast connect`.",
    );
  return chosen;
}

function takeInSpool(folder: string): void {
  const spool = new Spool(folder);
  if (spool.names().length === 0) return;
  try {
    Store.open(folder, DRAIN_PATIENCE_MS).use((store) => {
      while (drainSpool(store, spool));
    });
  } catch {
    // The log still cannot be written. What it holds can be read, and `status` shows what waits.
  }
}

/** Opens a project's log with all that waited in its spool, where the log now takes it. */
export function openStore(project: Project): Store {
  takeInSpool(project.folder);
  try {
    return Store.open(project.folder);
  } catch (error) {
    // SQLite needs room beside a log even to read it, which a backup or a full disk does not give.
    if (!/^SQLITE_(READONLY|CANTOPEN|IOERR|FULL)/.test(codeOf(error))) throw error;
    return Store.copyOf(project.folder, LARGEST_COPY_BYTES);
  }
}

/** As `openStore`, but of a damaged log it gives whatever a copy does. */
export function openReadable(project: Project): Store {
  try {
    return openStore(project);
  } catch (error) {
    if (!(error instanceof DamagedLogError)) throw error;
    return Store.copyOf(project.folder, LARGEST_COPY_BYTES);
  }
}

export function withStore<Result>(project: Project, use: (store: Store) => Result): Result {
  return openStore(project).use(use);
}
