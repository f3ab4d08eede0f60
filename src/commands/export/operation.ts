import * as Schema from "effect/Schema";
import { InputError } from "../../base/errors.ts";
import type { Event } from "../../event/event.schema.ts";
import { sessionOf } from "../../event/step.ts";
import type { Project } from "../../home/projects.ts";
import { readableEvents } from "../../log/salvage.ts";
import type { Store } from "../../store/store.ts";
import { filterFor, isCounted, type Filter } from "../../replay/filter.ts";
import { chooseProjects, openReadable } from "../../store/projects.ts";
import { HindcastError } from "../shared/effects.ts";
import { operation } from "../shared/operation.ts";
import { storedSelectionOptions } from "../shared/options.ts";

export type ExportedEvent = { readonly project: string } & Event;

function isChosen(event: Event, filter: Filter): boolean {
  return isCounted(filter, event.time) && filter.includes(sessionOf(event.agent, event.session));
}

/** Yields every event that can be read, and only then throws for the logs that are damaged. */
function* eventsOf(projects: readonly Project[], filter: Filter): Generator<ExportedEvent, undefined> {
  const damage: string[] = [];
  for (const project of projects) {
    const hasNamesake = projects.some((other) => other !== project && other.name === project.name);
    const name = hasNamesake ? `${project.name}-${project.id}` : project.name;
    let store: Store | undefined;
    try {
      store = openReadable(project);
      for (const event of readableEvents(store.log))
        if (isChosen(event, filter)) yield { project: name, ...event };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      damage.push(error.message);
    } finally {
      store?.close();
    }
  }
  if (damage.length > 0) throw new HindcastError({ message: damage.join("\n") });
}

/** The events are read as they are asked for, so memory stays flat. */
export const exportEvents = operation(
  Schema.Struct(storedSelectionOptions),
  (options, { home, cwd }): Iterable<ExportedEvent> =>
    eventsOf(chooseProjects(home, cwd, options), filterFor(options)),
);
