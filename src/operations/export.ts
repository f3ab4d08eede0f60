import type { Event } from "../event/event.schema.ts";
import type { Filter } from "../event/filter.ts";
import { sessionOf } from "../event/step.ts";
import type { Project } from "../home/projects.ts";
import { filterFor, type Selection } from "./histories.ts";
import { chooseProjects, openStore } from "./projects.ts";
import { attempt, Workspace, type Operation } from "./workspace.ts";

export type ExportOptions = Omit<Selection, "from">;
export type ExportedEvent = { readonly project: string } & Event;

function isChosen(event: Event, filter: Filter): boolean {
  if (filter.since !== undefined && event.time < filter.since) return false;
  return filter.includes(sessionOf(event.agent, event.session));
}

function* eventsOf(projects: readonly Project[], filter: Filter): Generator<ExportedEvent, undefined> {
  for (const project of projects) {
    const hasNamesake = projects.some((other) => other !== project && other.name === project.name);
    const name = hasNamesake ? `${project.name}-${project.id}` : project.name;
    const store = openStore(project);
    try {
      for (const event of store.log.events()) if (isChosen(event, filter)) yield { project: name, ...event };
    } finally {
      store.close();
    }
  }
}

/** The events are read as they are asked for, so memory stays flat. */
export function exportEvents(options: ExportOptions = {}): Operation<Iterable<ExportedEvent>> {
  return Workspace.use(({ home, cwd }) =>
    attempt(() => eventsOf(chooseProjects(home, cwd, options), filterFor(options))),
  );
}
