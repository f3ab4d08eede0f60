import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { asText } from "../base/json.ts";
import { concealed, revealed } from "./concealed.ts";
import { createOnce, readRecord, replaceFile } from "../base/files.ts";
import { findWorktree, mainFolderOf, remoteOf } from "./git.ts";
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
}

const RECORD = "project.json";

export function identify(folder: string): ProjectIdentity {
  const worktree = findWorktree(folder);
  if (!worktree && !existsSync(folder)) return { path: folder };
  const main = worktree ? mainFolderOf(worktree) : realpathSync.native(folder);
  const { ino, birthtimeNs } = statSync(main, { bigint: true });
  return { path: main, remote: worktree && remoteOf(worktree), inode: `${ino}:${birthtimeNs}` };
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
  return { id, folder, name, path: location, remote: asText(record.remote), inode: asText(record.inode) };
}

export function listProjects(home: Home): Project[] {
  const folder = home.path("projects");
  const ids = existsSync(folder) ? readdirSync(folder).sort() : [];
  return ids.flatMap((id) => projectById(home, id) ?? []);
}

function idOf(location: string, attempt: number): string {
  return shortDigest(attempt === 0 ? location : `${location}\n${attempt}`);
}

/** Finds the project at that path, or the one that has moved there. It changes nothing. */
export function findProject(home: Home, identity: ProjectIdentity): Project | undefined {
  const { inode, remote } = identity;
  const usual = projectById(home, idOf(identity.path, 0));
  if (usual && isAt(usual, identity) && usual.inode === inode) return usual;

  const projects = listProjects(home);
  // An inode identifies a folder only with its birth time, since inode numbers are reused.
  const isSameFolder = (project: Project): boolean =>
    !!inode && !inode.endsWith(":0") && project.inode === inode;
  return (
    projects.find(isSameFolder) ??
    projects.find((project) => project.path === identity.path) ??
    (usual && (usual.path === usual.id || isAt(usual, identity)) ? usual : undefined) ??
    projects.find((project) => !!remote && project.remote === remote && !existsSync(project.path))
  );
}

function recordOf(home: Home, { path: location, remote, inode }: ProjectIdentity): string {
  return JSON.stringify({
    path: concealed(home, location),
    remote: remote && concealed(home, remote),
    inode,
  });
}

function isAt(project: Project, { path: location }: ProjectIdentity): boolean {
  return revealed(project.path, location) === location;
}

/** As `findProject`, but creates a project that is new and notes where a known one is now. */
export function ensureProject(home: Home, identity: ProjectIdentity): Project {
  const known = findProject(home, identity);
  if (known) {
    const { remote, inode } = identity;
    if (inode === undefined || (isAt(known, identity) && known.remote === remote && known.inode === inode))
      return known;
    replaceFile(path.join(known.folder, RECORD), recordOf(home, identity));
    return projectById(home, known.id) ?? known;
  }
  // Tries further ids, since an earlier project that moved away from this path keeps the first one.
  for (let attempt = 0; ; attempt++) {
    const id = idOf(identity.path, attempt);
    const file = home.path("projects", id, RECORD);
    createOnce(file, recordOf(home, identity));
    if (!projectById(home, id)) replaceFile(file, recordOf(home, identity));
    const project = projectById(home, id);
    if (project && (isAt(project, identity) || project.path === concealed(home, identity.path)))
      return project;
  }
}
