// What the disk says about a call's targets just before it runs. The engine reads no file, so this goes into the event.
import { lstatSync } from "node:fs";
import type { Action } from "../event/action.ts";
import type { Facts } from "../event/event.schema.ts";
import { isKnown } from "../event/partial-text.ts";

const MAX_PATHS_LOOKED_UP = 256;
const HOST_EFFECTS = new Set(["fetch", "send"]);

function existenceOf(actions: readonly Action[]): Facts["exists"] {
  const paths = new Set(
    actions
      .filter(({ effect, target }) => !HOST_EFFECTS.has(effect) && target !== "" && isKnown(target))
      .map(({ target }) => target),
  );
  const known = [...paths].slice(0, MAX_PATHS_LOOKED_UP).flatMap((path) => {
    try {
      return [[path, lstatSync(path, { throwIfNoEntry: false }) !== undefined] as const];
    } catch {
      return [];
    }
  });
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}

export function diskFactsOf(actions: readonly Action[]): Facts {
  return { exists: existenceOf(actions) };
}
