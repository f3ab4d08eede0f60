// What the readers of agents' histories have in common.
import path from "node:path";
import { asNumber, asText, stringsIn, type Json } from "../../base/json.ts";
import type { Entry } from "../transcripts.ts";

/** What every entry of one session, or of one of its subagents, shares. */
export type Origin = Pick<Entry, "session" | "subagent" | "cwd" | "branch" | "remote">;

/** From a date, or from milliseconds since 1970. */
export function timeOf(value: Json | undefined): number | undefined {
  return asNumber(Math.round(asNumber(value) ?? Date.parse(asText(value) ?? "")));
}

/**
 * Most histories do not mark where a turn ends. Their readers propose a `turn-end` at each reply that makes
 * no call. This keeps the main agent's last one before each prompt, unless a call came after it.
 */
export function* settleTurnEnds(entries: Iterable<Entry>): Iterable<Entry> {
  let proposed: Entry | undefined;
  for (const entry of entries) {
    if (entry.subagent === undefined) {
      if (proposed && (entry.kind === "prompt" || entry.kind === "session-end")) yield proposed;
      if (entry.kind === "turn-end") proposed = entry;
      else if (entry.kind === "call" || entry.kind === "prompt" || entry.kind === "session-end")
        proposed = undefined;
    }
    if (entry.kind !== "turn-end") yield entry;
  }
  if (proposed) yield proposed;
}

/** The session at the top of a chain of subagents. `parents` maps each subagent to what started it. */
export function lineageOf(
  id: string,
  parents: ReadonlyMap<string, string>,
): Pick<Origin, "session" | "subagent"> {
  const chain = new Set([id]);
  let session = id;
  for (let parent = parents.get(id); parent && !chain.has(parent); parent = parents.get(parent)) {
    chain.add(parent);
    session = parent;
  }
  return { session, subagent: session === id ? undefined : id };
}

const ABSOLUTE_PATH = /^(?:\/|[a-z]:[\\/])[^\n]{0,1000}$/i;

/**
 * Some histories name their project only by a digest of its path. This finds the folder that `fits` among
 * the absolute paths in `values` and the folders above them.
 */
export function findFolder(
  values: Iterable<Json | undefined>,
  fits: (folder: string) => boolean,
): string | undefined {
  const tried = new Set<string>();
  for (const value of values) {
    for (let folder of stringsIn(value).filter((text) => ABSOLUTE_PATH.test(text))) {
      for (; !tried.has(folder); folder = path.win32.dirname(folder)) {
        if (fits(folder)) return folder;
        tried.add(folder);
      }
    }
  }
  return undefined;
}
