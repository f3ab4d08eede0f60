// Events that belong to the whole project: what a person did, and which rules were in force.
import type { Event, EventDraft } from "../event/event.schema.ts";
import type { Mode } from "../event/vocabulary.ts";
import type { Home } from "../home/home.ts";
import { listProjects, type Project } from "../home/projects.ts";
import { readMode, writeMode } from "../home/settings.ts";
import { PROJECT, type Log } from "../log/log.ts";
import type { Header } from "../log/rows.ts";
import { hasLog, Store } from "./store.ts";

type Note = Pick<EventDraft, "kind" | "mode" | "about" | "inputKey" | "payload">;

/** Only inside `Store.write`. */
export function appendNote(store: Store, note: Note): Event {
  return store.append({ ...PROJECT, ...note, time: Date.now(), source: "live", facts: {} });
}

export function writeNote(home: Home, project: Project, note: Omit<Note, "mode">): Event {
  const { mode } = readMode(home, project);
  return Store.open(project.folder).use((store) => store.write(() => appendNote(store, { ...note, mode })));
}

/** An approval that this call has not used up yet. It holds for the same input in the same session. */
export function openApprovalFor(
  log: Log,
  call: Pick<Header, "agent" | "session" | "inputKey">,
): number | undefined {
  const inputKey = call.inputKey ?? "";
  const approval = log.withInput(PROJECT, "approval", inputKey, 16).find(({ about = 0 }) => {
    const refused = log.header(about);
    return refused?.agent === call.agent && refused.session === call.session;
  });
  if (!approval) return undefined;
  const isUsed = log
    .withInput(call, "call", inputKey, -1)
    .some(({ given }) => given?.approval === approval.seq);
  return isUsed ? undefined : approval.seq;
}

/** Sets the project's mode, or without one the user's, and notes it in every log that it bears on. */
export function changeMode(home: Home, project: Project | undefined, mode: Mode): void {
  writeMode(home, project, mode);
  const scope = project ? "project" : "user";
  for (const affected of project ? [project] : listProjects(home)) {
    try {
      if (!hasLog(affected.folder) || readMode(home, affected).from !== scope) continue;
      writeNote(home, affected, { kind: "mode", payload: { mode, scope } });
    } catch {
      // A log that cannot be written must not keep a person from switching off. Each event has its mode anyway.
    }
  }
}
