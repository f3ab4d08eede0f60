// A session stays with the project that it began in. One small file for each says which.
import { existsSync } from "node:fs";
import { asText } from "../base/json.ts";
import { concealed, revealed } from "./concealed.ts";
import { createOnce, readRecord, replaceFile } from "../base/files.ts";
import { branchOf, mainFolderOf, worktreesAround } from "./git.ts";
import { shortDigest, type Home } from "./home.ts";
import { ensureProject, findProject, identify, projectById, rootOf, type Project } from "./projects.ts";

/** The session of a payload that names none. It is never pinned: each such payload goes to the project of its folder. */
export const NO_SESSION = "-";

export interface Pin {
  readonly project: Project;
  /** The session's first root. */
  readonly root: string;
  /** The session whose subagent this one is. */
  readonly parent: string | undefined;
}

function pinFile(home: Home, agent: string, session: string): string {
  return home.path("sessions", shortDigest(`${agent}:${session}`));
}

/** Where the hook has been filing this session, if it has seen it. */
export function pinnedProject(home: Home, agent: string, session: string): Pin | undefined {
  const record = readRecord(pinFile(home, agent, session));
  const id = asText(record.project);
  const project = id === undefined ? undefined : projectById(home, id);
  return project && { project, root: asText(record.root) ?? project.path, parent: asText(record.parent) };
}

export interface SessionAt {
  readonly agent: string;
  readonly session: string;
  readonly parent: string | undefined;
  readonly cwd: string;
}

function hasMoved(home: Home, pin: Pin, cwd: string): boolean {
  return (
    !existsSync(revealed(pin.root, cwd)) &&
    existsSync(cwd) &&
    findProject(home, identify(cwd))?.id === pin.project.id
  );
}

/** The session's pin, if it has one that still holds. It changes nothing. */
export function findPin(home: Home, at: SessionAt): Pin | undefined {
  const pin = at.session === NO_SESSION ? undefined : pinnedProject(home, at.agent, at.session);
  const isCurrent =
    pin && (at.parent === undefined || pin.parent === at.parent) && !hasMoved(home, pin, at.cwd);
  return isCurrent ? pin : undefined;
}

export function createPin(home: Home, at: SessionAt): Pin {
  const { agent, session, cwd } = at;
  const ofParent = at.parent === undefined ? undefined : pinnedProject(home, agent, at.parent);
  const parent = ofParent?.parent ?? at.parent;
  const pin = { ...(ofParent ?? { project: ensureProject(home, identify(cwd)), root: rootOf(cwd) }), parent };
  if (session === NO_SESSION) return pin;
  const file = pinFile(home, agent, session);
  const write = existsSync(file) ? replaceFile : createOnce;
  write(file, JSON.stringify({ project: pin.project.id, root: concealed(home, pin.root), parent }));
  return pinnedProject(home, agent, session) ?? pin;
}

/** The root and the branch of a call made in `cwd`. */
export function whereIn(pin: Pin | undefined, cwd: string): { root: string; branch: string | undefined } {
  const worktrees = [...worktreesAround(cwd)];
  const own = worktrees.find(
    (worktree) => !pin || mainFolderOf(worktree) === revealed(pin.project.path, mainFolderOf(worktree)),
  );
  const noBranch = existsSync(cwd) ? "" : undefined;
  return {
    root: own?.root ?? revealed(pin?.root ?? cwd, cwd),
    branch: worktrees[0] ? branchOf(worktrees[0]) : noBranch,
  };
}
