// Where and under what a delivery is judged: its project, mode, root, branch and rules.
import path from "node:path";
import type { Agent, Reading } from "../agents/agent.ts";
import { toPosixPath } from "../base/path.ts";
import { findProject, identify, rootOf } from "../home/projects.ts";
import type { GoodRules } from "../home/rule-files.ts";
import { createPin, findPin, NO_SESSION, whereIn } from "../home/sessions.ts";
import { modeDespiteDamage, readPause } from "../home/settings.ts";
import type { Incoming } from "../prepare/arrival.ts";
import type { Preparer } from "../prepare/prepare.ts";
import type { RulesInForce } from "../store/live/rules-in-force.ts";
import type { HookCaches } from "./caches.ts";
import type { Delivery } from "./payload.ts";

export interface Venue extends Pick<Incoming, "session" | "parent" | "place" | "mode"> {
  /** Holds the project's log. */
  readonly folder: string;
  /** The files that `rules` were compiled from. */
  readonly good: readonly GoodRules[];
  readonly rules: RulesInForce;
  /** The problem of a broken rule file that may enforce rules which are not in `rules`. */
  readonly unreadRules: string | undefined;
  readonly preparer: Preparer;
  /** When the pause ends, if there is one. Only a refusal needs to know. */
  pausedUntil(): number | undefined;
}

/** No system has a longer path, and looking for the repository around one would take very long. */
const MAX_PATH_LENGTH = 4096;
/** Takes the events whose project cannot be told. */
const UNFILED = "unfiled";

/** A fault in hindcast's own small files must cost neither the record nor the rules' verdict. */
function unlessItFails<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Undefined where hindcast is off, and then nothing has been written. */
export async function locate(
  caches: HookCaches,
  agent: Agent,
  { session = NO_SESSION, parentSession: parent, cwd: given = "" }: Reading,
  delivery: Delivery,
): Promise<Venue | undefined> {
  const { home } = caches;
  const usable = given.length > MAX_PATH_LENGTH ? "" : toPosixPath(given).replaceAll("\0", "");
  const cwd = path.resolve(delivery.cwd, usable);
  const at = { agent: agent.key, session, parent, cwd };
  const known = unlessItFails(() => findPin(home, at));
  const project = known?.project ?? unlessItFails(() => findProject(home, identify(cwd)));
  const mode = delivery.mode ?? modeDespiteDamage(home, project);
  if (mode === "off") return undefined;
  const pin =
    known ?? unlessItFails(() => createPin(home, at)) ?? (project && { project, root: rootOf(cwd), parent });
  const { root, branch } = whereIn(pin, cwd);
  const { good, rules, preparer, unread } = await caches.rulesAt(pin?.project, root);
  return {
    session,
    parent: pin?.parent,
    place: { cwd, home: delivery.userHome, root, branch },
    mode,
    folder: pin?.project.folder ?? home.path("projects", UNFILED),
    good,
    rules,
    unreadRules: unread[mode],
    preparer,
    pausedUntil: () => readPause(home, pin?.project)?.until,
  };
}
