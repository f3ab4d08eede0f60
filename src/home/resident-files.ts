import type { Home } from "./home.ts";

export function residentFiles(home: Home): Record<"address" | "lastStart" | "offSwitch", string> {
  return {
    // One line: port, the caller's token, the resident's token, pid. The resident lives while it is its own.
    address: home.path("resident", "address"),
    // Its age limits how often a resident is started.
    lastStart: home.path("resident", "last-start"),
    // A person creates this to turn the resident off.
    offSwitch: home.path("no-resident"),
  };
}
