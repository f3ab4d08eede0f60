// Events that belong to the whole project: what a person did, and which rules were in force.
import type { Event, EventDraft } from "../event/event.schema.ts";
import type { Mode } from "../event/vocabulary.ts";
import type { Home } from "../home/home.ts";
import { listProjects, type Project } from "../home/projects.ts";
import { hasOwnMode, modeDespiteDamage, writeMode, writePause } from "../home/settings.ts";
import { PROJECT, type Log } from "../log/log.ts";
import { hasLog, Store } from "./store.ts";

type Note = Pick<EventDraft, "kind" | "mode" | "about" | "inputKey" | "payload">;

/** How long a change of a setting waits for one log's lock. */
const SETTING_PATIENCE_MS = 2000;

/** Only inside `Store.write`. */
export function appendNote(store: Store, note: Note): Event {
  return store.append({ ...PROJECT, ...note, time: Date.now(), source: "live", facts: {} });
}

export function writeNote(home: Home, project: Project, note: Omit<Note, "mode">): Event {
  const mode = modeDespiteDamage(home, project);
  return Store.open(project.folder).use((store) => store.write(() => appendNote(store, { ...note, mode })));
}

/** Notes a change of a setting in the log of each project that it bears on. */
function noteChange(home: Home, projects: readonly Project[], note: Omit<Note, "mode">): void {
  for (const project of projects) {
    try {
      if (!hasLog(project.folder)) continue;
      const mode = modeDespiteDamage(home, project);
      Store.open(project.folder, SETTING_PATIENCE_MS).use((store) =>
        store.write(() => appendNote(store, { ...note, mode })),
      );
    } catch {
      // A log that cannot be written must not keep a person from switching off. Its later events show the change.
    }
  }
}

/** Sets the project's mode, or without one the user's. */
export function changeMode(home: Home, project: Project | undefined, mode: Mode): void {
  writeMode(home, project, mode);
  const affected = project ? [project] : listProjects(home).filter((each) => !hasOwnMode(home, each));
  noteChange(home, affected, { kind: "mode", payload: { mode, scope: project ? "project" : "user" } });
}

/** Pauses the project, or without one all projects. Without `until`, it ends that pause. */
export function changePause(home: Home, project: Project | undefined, until: number | undefined): void {
  const hadPause = writePause(home, project, until);
  if (until === undefined && !hadPause) return;
  const payload = { until: until ?? null, scope: project ? "project" : "user" };
  noteChange(home, project ? [project] : listProjects(home), {
    kind: "pause",
    inputKey: `${until ?? "off"}`,
    payload,
  });
}

export function hasPauseEvent(log: Log, until: number): boolean {
  return log.withInput(PROJECT, "pause", `${until}`, 1).length > 0;
}

/** Only inside `Store.write`. A log that was locked, or did not exist, when a pause began learns of it here. */
export function ensurePauseEvent(store: Store, until: number, mode: Mode): void {
  if (!hasPauseEvent(store.log, until))
    appendNote(store, { kind: "pause", mode, inputKey: `${until}`, payload: { until } });
}
