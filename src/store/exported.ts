// Reads what `hindcast export` wrote back into histories.
import { entryOf } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import type { Event } from "../event/event.schema.ts";
import type { History } from "../event/history.ts";
import { asText, type JsonObject } from "../base/json.ts";
import { historyOf } from "./history.ts";
import { Store } from "./store.ts";

/** Whether this is the start of an export in JSON Lines. */
export function isExport(head: string): boolean {
  const [line = ""] = head.trimStart().split("\n", 1);
  if (/^\{\s*"project"\s*:\s*".{0,400}"seq"\s*:\s*\d/.test(line)) return true;
  // A tool such as jq may have put the keys in another order.
  return /"hash"\s*:\s*"[\da-f]{64}"/.test(line) && /"facts"\s*:|^\{\s*"hash"/.test(line);
}

/** One history for each project in the file. */
export async function historiesOfExport(name: string, lines: Iterable<JsonObject>): Promise<History[]> {
  const { isEvent } = await import("../event/event.schema.ts");
  const stores = new Map<string, Store>();
  for (const line of lines) {
    const project = asText(line.project) ?? "";
    const store = entryOf(stores, project, Store.inMemory);
    if (!isEvent(line) || line.seq <= store.log.head().seq) {
      throw new InputError(
        `${name} is not as hindcast exported it: see the event after ${store.log.head().seq}.`,
      );
    }
    store.log.append(line as Event, line.seq);
  }
  return [...stores].map(([project, store]) =>
    historyOf(store, stores.size > 1 ? `${name} ${project}` : name),
  );
}
