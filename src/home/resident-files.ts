import type { Home } from "./home.ts";

export interface ResidentFiles {
  /** One line: port, the caller's token, the resident's token, pid. The resident lives while it is its own. */
  readonly address: string;
  /** Its age limits how often a resident is started. */
  readonly lastStart: string;
  /** A person creates this to turn the resident off. */
  readonly offSwitch: string;
}

export function residentFiles(home: Home): ResidentFiles {
  return {
    address: home.path("resident", "address"),
    lastStart: home.path("resident", "last-start"),
    offSwitch: home.path("no-resident"),
  };
}
