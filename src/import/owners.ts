// Which stored project a session joins. A session is stored once, so one that a log has a part of stays there.
import path from "node:path";
import { appendTo, entryOf } from "../base/collections.ts";
import { sessionOf } from "../event/step.ts";
import { normaliseRemote } from "../home/git.ts";
import {
  birthOf,
  ensureProject,
  findProject,
  formerlyAt,
  identify,
  listProjects,
  type Project,
  type ProjectIdentity,
} from "../home/projects.ts";
import { pinnedProject } from "../home/sessions.ts";
import type { Workspace } from "../home/workspace.ts";
import type { Log, SessionName } from "../log/log.ts";
import { storableName } from "../log/rows.ts";
import { hasLog, Store } from "../store/store.ts";
import { Grouping } from "./grouping.ts";
import { isHere, toFolder, usualWorktreeOf } from "./places.ts";
import type { Pipeline } from "./pipeline.ts";
import { recordedEventsOf, type RecordedEvent } from "./recorded.ts";
import { isCopyOf, type Sessions, type SessionStart } from "./survey.ts";

function keyOf({ agent, session }: SessionStart): string {
  return sessionOf(agent, storableName(session)).key;
}

function hasOriginalOf(log: Log, { agent, firstCall }: SessionStart): boolean {
  const namesakes = firstCall?.callId === undefined ? [] : log.callsWithId(agent, firstCall.callId);
  return namesakes.some(({ time }) => isCopyOf(firstCall, time));
}

/**
 * The projects that hold each stored session. A new fork counts as held where its original is, since only
 * that log knows which of the copied calls are recorded, and which were erased.
 */
function holdersOf(projects: readonly Project[], starts: readonly SessionStart[]): Map<string, string[]> {
  const ofSessions = new Map<string, string[]>();
  const ofForks = new Map<string, string[]>();
  for (const { id, folder } of projects.filter((project) => hasLog(project.folder))) {
    try {
      Store.open(folder).use(({ log }) => {
        for (const key of log.sessionKeys()) appendTo(ofSessions, key, id);
        for (const start of starts) if (hasOriginalOf(log, start)) ofForks.set(keyOf(start), [id]);
      });
    } catch {
      // A damaged log is reported if this import comes to write to it.
    }
  }
  return new Map([...ofForks, ...ofSessions]);
}

/** Whether a session in a folder that a project has left was that project's, and not that of what lies there now. */
function wasBeforeMove(start: SessionStart, folder: string, project: Project): boolean {
  if (start.remote && project.remote && normaliseRemote(start.remote) !== project.remote) return false;
  if (!isHere(folder)) return true;
  const replacedAt = birthOf(identify(folder)) ?? -Infinity;
  return (
    start.modified < replacedAt || (start.time < replacedAt && start.time >= (birthOf(project) ?? Infinity))
  );
}

/** The project that lay in the session's folder at the time, and has been moved, deleted or replaced since. */
function formerOwnerOf(start: SessionStart, ownersOf: (folder: string) => Project[]): Project | undefined {
  const cwd = toFolder(start.cwd ?? "");
  const first = usualWorktreeOf(cwd)?.main ?? cwd;
  for (let folder = first; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    // Only a repository takes in the sessions of its subfolders.
    const owners = ownersOf(folder)
      .filter(
        (project) =>
          folder === first || project.remote || project.firstCommit || (start.branch && !start.remote),
      )
      .filter((project) => wasBeforeMove(start, folder, project))
      .sort((a, b) => (birthOf(a) ?? 0) - (birthOf(b) ?? 0));
    const owner = owners.findLast((project) => (birthOf(project) ?? 0) <= start.time) ?? owners[0];
    if (owner) return owner;
  }
  return undefined;
}

/** `projectOf` gives the id of a session's project, which it creates if need be. */
export function ownersOfSessions(
  { home, cwd }: Workspace,
  sessions: Sessions,
  into: ProjectIdentity | undefined,
): Pick<Pipeline, "projectOf" | "heldElsewhere"> {
  const current = identify(cwd);
  // This may be the first command since the current project was moved.
  if (findProject(home, current)) ensureProject(home, current);
  const projects = listProjects(home);
  const holders = holdersOf(projects, sessions.starts);
  const grouping = new Grouping(sessions.starts, [...(current.remote ? [current] : []), ...projects]);
  const ids = new Map<ProjectIdentity, string>(projects.map((project) => [project, project.id]));
  const chosen = new Map<string, string>();
  const formerOwners = new Map<string, Project[]>();
  const ownersOf = (folder: string): Project[] =>
    entryOf(formerOwners, folder, () => formerlyAt(projects, folder));

  function firstProjectOf(start: SessionStart): string {
    const original = sessions.originalOf(start);
    if (original !== start) return projectOf(original);
    const identity = into ?? formerOwnerOf(start, ownersOf) ?? grouping.projectOf(start);
    return entryOf(ids, identity, () => ensureProject(home, identity).id);
  }

  function projectOf(start: SessionStart): string {
    const pinned = pinnedProject(home, start.agent, start.session);
    if (pinned) return pinned.project.id;
    return entryOf(chosen, keyOf(start), () => holders.get(keyOf(start))?.[0] ?? firstProjectOf(start));
  }

  /** The hook files a session by its folder, though an import may have put its beginning in another project. */
  function heldElsewhere(name: SessionName, project: string): RecordedEvent[] {
    const other = holders.get(sessionOf(name.agent, name.session).key)?.find((id) => id !== project);
    return other
      ? Store.open(home.path("projects", other)).use(({ log }) => recordedEventsOf(log, name))
      : [];
  }
  return { projectOf, heldElsewhere };
}
