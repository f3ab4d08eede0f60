// The latest steps that the hook recorded, in any project, with the answers that it gave.
import { statSync } from "node:fs";
import * as Schema from "effect/Schema";
import { stampOf } from "../../base/file-changes.ts";
import { shortDigest } from "../../home/home.ts";
import { findProject, identify, type Project } from "../../home/projects.ts";
import { readPause } from "../../home/settings.ts";
import { uniqueName } from "../../replay/subjects.ts";
import type { TimelineEntry } from "../../replay/timeline.schema.ts";
import { entriesOf, timelineOf } from "../../replay/timeline.ts";
import { historyOf } from "../../store/history.ts";
import { projectsWithRecords, withStore } from "../../store/projects.ts";
import { logFileIn } from "../../store/store.ts";
import { actionableMessage, operation } from "../shared/operation.ts";
import { Text } from "../shared/options.ts";

const MOST_PROJECTS = 12;
const MOST_SESSIONS = 8;
const MOST_ENTRIES = 50;

export interface LiveEntry extends TimelineEntry {
  readonly project: string;
  readonly agent: string;
  readonly session: string;
  /** The person has approved this refused call. */
  readonly isApproved: boolean;
}

function logFilesOf({ folder }: Project): string[] {
  return [logFileIn(folder), `${logFileIn(folder)}-wal`];
}

function lastWriteOf(project: Project): number {
  const written = logFilesOf(project).map((file) => statSync(file, { throwIfNoEntry: false }));
  return Math.max(...written.map((stats) => (stats?.size ? stats.mtimeMs : 0)));
}

/** No rule is run, so this costs little, and works while a rule file is broken. */
function latestIn(project: Project, name: string): LiveEntry[] {
  return withStore(project, (store) => {
    const history = historyOf(store, name);
    const lines = history
      .sessions()
      .filter(({ liveCalls }) => liveCalls > 0)
      .sort((a, b) => b.lastTime - a.lastTime)
      .slice(0, MOST_SESSIONS)
      .flatMap(({ session }) => timelineOf(history.stepsOf(session)).slice(-MOST_ENTRIES))
      .filter(({ step }) => step.kind !== "turn-end" || step.blocked)
      .sort((a, b) => b.step.time - a.step.time || b.step.seq - a.step.seq)
      .slice(0, MOST_ENTRIES);
    return entriesOf(history, lines).map((entry, index) => {
      const { agent = "", id = "" } = lines[index]?.step.session ?? {};
      const isApproved = store.log.about(entry.seq, "approval").length > 0;
      return { ...entry, project: name, agent, session: id, isApproved };
    });
  });
}

/** By project: its latest steps, and the stamp that its log had then. */
const known = new Map<string, { readonly stamp: string; readonly entries: LiveEntry[] }>();

/** `entries` come newest first, and are left out if no log has changed since the `stamp` of an earlier result. */
export const live = operation(Schema.Struct({ stamp: Text }), (options, { home, cwd, warn }) => {
  const all = projectsWithRecords(home);
  const active = all
    .map((project) => ({
      project,
      time: lastWriteOf(project),
      stamp: logFilesOf(project).map(stampOf).join(),
    }))
    .sort((a, b) => b.time - a.time)
    .slice(0, MOST_PROJECTS);
  const stamp = shortDigest(active.map((each) => each.stamp).join());
  const pausedUntil = readPause(home, findProject(home, identify(cwd)))?.until;
  if (stamp === options.stamp) return { stamp, pausedUntil };

  const entries = active.flatMap(({ project, stamp: own }) => {
    try {
      if (known.get(project.id)?.stamp !== own)
        known.set(project.id, { stamp: own, entries: latestIn(project, uniqueName(project, all)) });
    } catch (error) {
      warn(actionableMessage(error));
    }
    return known.get(project.id)?.entries ?? [];
  });
  return { stamp, pausedUntil, entries: entries.sort((a, b) => b.time - a.time).slice(0, MOST_ENTRIES) };
});
