import { InputError } from "../base/errors.ts";
import { HookFile, type HookEntry, type EntryOrigin } from "./hook-file.ts";
import type { Plan } from "./plan.ts";
import { commandInPlugin } from "./plugin.ts";
import { isIntact } from "./sealed-file.ts";
import type { HookTarget } from "./target.ts";

/** What there is of hindcast in one of an agent's files. */
export interface Presence {
  readonly file: string;
  readonly command: string;
  /** None in a plugin. */
  readonly entries: readonly HookEntry[];
  readonly origins: ReadonlySet<EntryOrigin>;
}

export function presenceIn(file: string, { wiring }: HookTarget, plan: Plan): Presence | undefined {
  const text = plan.read(file);
  if (!text?.trim()) return undefined;
  if (wiring.hooks.kind === "plugin") {
    const origin = isIntact(text) ? "installed" : "edited";
    return { file, command: commandInPlugin(text) ?? "", entries: [], origins: new Set([origin]) };
  }
  const { callEvent } = wiring.hooks;
  const entries = new HookFile(file, wiring.hooks, plan.receiptOf(file)?.handlers).entries(text);
  const main = entries.find((entry) => entry.event === callEvent) ?? entries[0];
  return (
    main && { file, command: main.command, entries, origins: new Set(entries.map((each) => each.origin)) }
  );
}

export function presenceOf(target: HookTarget, plan: Plan): Presence | undefined {
  for (const file of target.files) {
    const presence = presenceIn(file, target, plan);
    if (presence) return presence;
  }
  return undefined;
}

/** As `presenceOf`, but a broken file counts as empty: one agent's file must not stop a command about another. */
export function findPresence(target: HookTarget, plan: Plan): Presence | undefined {
  try {
    return presenceOf(target, plan);
  } catch {
    return undefined;
  }
}

export function refuseIfEdited(presence: Presence | undefined, verb: string): void {
  if (!presence?.origins.has("edited")) return;
  const events = presence.entries.filter((entry) => entry.origin === "edited").map((entry) => entry.event);
  const what = events.length > 0 ? `hindcast's entry for ${events.join(", ")} in ` : "";
  throw new InputError(
    `Someone has edited ${what}${presence.file}, so nothing was changed. Add --force to ${verb} it anyway.`,
  );
}
