import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { asList, asText } from "../base/json.ts";
import { concealed, revealed } from "./concealed.ts";
import { createOnce, readRecord, replaceFile } from "../base/files.ts";
import { findWorktree, firstCommitAt, mainFolderOf, remoteOf } from "./git.ts";
import { shortDigest, type Home } from "./home.ts";

/** What tells a project from others. */
export interface ProjectIdentity {
  /** The repository's main folder, else the folder itself. It may be gone. */
  readonly path: string;
  readonly remote?: string | undefined;
  /** The folder's inode and birth time, which a move or a rename keeps. */
  readonly inode?: string | undefined;
}

export interface Project extends ProjectIdentity {
  readonly id: string;
  readonly name: string;
  /** Holds its log, inside hindcast's home. */
  readonly folder: string;
  /** Where it was before it was moved. Transcripts from that time still name those paths. */
  readonly formerPaths: readonly string[];
  /** Tells its repository from another one without a remote. See `firstCommitAt`. */
  readonly firstCommit?: string | undefined;
}

const RECORD = "project.json";

function inodeOf(folder: string): string {
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  return `${ino}:${birthtimeNs}`;
}

/** When the folder was created, in milliseconds since 1970. Undefined where the file system does not say. */
export function birthOf({ inode }: ProjectIdentity): number | undefined {
  return Number(inode?.split(":")[1]) / 1e6 || undefined;
}

export function identify(folder: string): ProjectIdentity {
  const worktree = findWorktree(folder);
  if (!worktree && !existsSync(folder)) return { path: folder };
  const main = worktree ? mainFolderOf(worktree) : realpathSync.native(folder);
  return { path: main, remote: worktree && remoteOf(worktree), inode: inodeOf(main) };
}

/** The top of the worktree that holds `cwd`, else `cwd`: where `hindcast.yaml` is. */
export function rootOf(cwd: string): string {
  return findWorktree(cwd)?.root ?? cwd;
}

export function projectById(home: Home, id: string): Project | undefined {
  const folder = home.path("projects", id);
  const record = readRecord(path.join(folder, RECORD));
  // A log whose record is lost is still a project, under its id.
  const location = asText(record.path) ?? (existsSync(path.join(folder, "log.db")) ? id : undefined);
  if (location === undefined) return undefined;
  const name = path.basename(location) || location;
  return {
    id,
    folder,
    name,
    path: location,
    remote: asText(record.remote),
    inode: asText(record.inode),
    formerPaths: asList(record.formerPaths).map(String),
    firstCommit: asText(record.firstCommit),
  };
}

export function listProjects(home: Home): Project[] {
  const folder = home.path("projects");
  const ids = existsSync(folder) ? readdirSync(folder).sort() : [];
  return ids.flatMap((id) => projectById(home, id) ?? []);
}

function idOf(location: string, attempt: number): string {
  return shortDigest(attempt === 0 ? location : `${location}\n${attempt}`);
}

/** An inode identifies a folder only with its birth time, since inode numbers are reused. */
function isSameFolder(project: Project, identity: ProjectIdentity): boolean {
  return project.inode === identity.inode && birthOf(identity) !== undefined;
}

/** Where the project's folder is now, if it was renamed within the folder above it. */
function renamedTo(project: Project): string | undefined {
  const above = path.dirname(project.path);
  try {
    return readdirSync(above, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => path.join(above, name))
      .find((folder) => isSameFolder(project, { path: folder, inode: inodeOf(folder) }));
  } catch {
    return undefined;
  }
}

/**
 * Whether what lies at the project's path is something else by now. A new inode alone does not show that:
 * a project keeps its history when it is cloned again, or restored from a backup.
 */
function wasReplaced(project: Project, present: ProjectIdentity): boolean {
  if (present.inode === undefined || present.inode === project.inode) return false;
  if (renamedTo(project) !== undefined) return true;
  if (project.remote && present.remote) return revealed(project.remote, present.remote) !== present.remote;
  if (project.remote) return existsSync(path.join(present.path, ".git"));
  const firstCommit = firstCommitAt(present.path);
  return (
    project.firstCommit !== undefined && firstCommit !== undefined && firstCommit !== project.firstCommit
  );
}

/** False if the project's folder is gone, on another machine, or replaced by another repository. */
export function isAtItsPath(project: Project): boolean {
  return existsSync(project.path) && !wasReplaced(project, identify(project.path));
}

/** The projects that once lay at this path and do not any more. */
export function formerlyAt(projects: readonly Project[], location: string): Project[] {
  // A project's id comes from its first path, which older records do not list.
  const firstId = idOf(location, 0);
  return projects.filter((project) =>
    project.path === location
      ? project.inode !== undefined && !isAtItsPath(project)
      : project.id === firstId || project.formerPaths.includes(location),
  );
}

/** Finds the project at that path, or the one that has moved there. It changes nothing. */
export function findProject(home: Home, identity: ProjectIdentity): Project | undefined {
  const { inode, remote } = identity;
  const usual = projectById(home, idOf(identity.path, 0));
  if (usual && isAt(usual, identity) && usual.inode === inode) return usual;

  const projects = listProjects(home);
  const isHere = (project: Project): boolean =>
    project.path === identity.path || (project.id === usual?.id && isAt(project, identity));
  return (
    projects.find((project) => isSameFolder(project, identity)) ??
    projects.find((project) => isHere(project) && !wasReplaced(project, identity)) ??
    (usual?.path === usual?.id ? usual : undefined) ??
    projects.find(
      (project) => !!remote && project.remote === remote && !isAtItsPath(project) && !renamedTo(project),
    )
  );
}

function recordOf(home: Home, identity: ProjectIdentity, earlier?: Project): string {
  const location = concealed(home, identity.path);
  const paths = earlier && earlier.path !== earlier.id ? [...earlier.formerPaths, earlier.path] : [];
  return JSON.stringify({
    path: location,
    remote: identity.remote && concealed(home, identity.remote),
    inode: identity.inode,
    formerPaths: [...new Set(paths)].filter((former) => former !== location),
    firstCommit: firstCommitAt(identity.path),
  });
}

function isAt(project: Project, { path: location }: ProjectIdentity): boolean {
  return revealed(project.path, location) === location;
}

function isUpToDate(project: Project, identity: ProjectIdentity): boolean {
  return (
    isAt(project, identity) &&
    project.remote === identity.remote &&
    project.inode === identity.inode &&
    project.firstCommit === firstCommitAt(identity.path)
  );
}

/** As `findProject`, but creates a project that is new and notes where a known one is now. */
export function ensureProject(home: Home, identity: ProjectIdentity): Project {
  const known = findProject(home, identity);
  if (known) {
    if (identity.inode === undefined || isUpToDate(known, identity)) return known;
    replaceFile(path.join(known.folder, RECORD), recordOf(home, identity, known));
    return projectById(home, known.id) ?? known;
  }
  // Tries further ids, since an earlier project that lay at this path keeps the first one.
  for (let attempt = 0; ; attempt++) {
    const id = idOf(identity.path, attempt);
    const file = home.path("projects", id, RECORD);
    createOnce(file, recordOf(home, identity));
    if (!projectById(home, id)) replaceFile(file, recordOf(home, identity));
    const project = projectById(home, id);
    if (!project || (!isAt(project, identity) && project.path !== concealed(home, identity.path))) continue;
    if (!wasReplaced(project, identity)) return project;
    const moved = renamedTo(project);
    if (moved !== undefined) replaceFile(file, recordOf(home, identify(moved), project));
  }
}
