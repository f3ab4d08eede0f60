// The secrets that each session has met, so that a value is redacted when it turns up again with no name.
import type { EventDraft } from "../event/event.schema.ts";
import type { Log, SessionName } from "../log/log.ts";
import { sessionEventsWithSecrets } from "../log/secrets.ts";

const MAX_SESSIONS = 64;
/** A new process looks back over this many events of the log, which takes some milliseconds. */
const LOOK_BACK = 50_000;

export class SeenSecrets {
  readonly #sessions = new Map<string, { readonly fingerprints: Set<string>; readTo: number }>();
  readonly #openLog: () => Log;

  constructor(openLog: () => Log) {
    this.#openLog = openLog;
  }

  #entryOf({ agent, session }: SessionName): { readonly fingerprints: Set<string>; readTo: number } {
    const key = `${agent} ${session}`;
    const entry = this.#sessions.get(key) ?? { fingerprints: new Set(), readTo: 0 };
    this.#sessions.delete(key);
    this.#sessions.set(key, entry);
    if (this.#sessions.size > MAX_SESSIONS) this.#sessions.delete(this.#sessions.keys().next().value!);
    return entry;
  }

  /** Notes an event's secrets at once, since the next event may be prepared before this one is written. */
  add(event: EventDraft): void {
    for (const fingerprint of event.facts.secrets ?? []) this.#entryOf(event).fingerprints.add(fingerprint);
  }

  in(name: SessionName): ReadonlySet<string> {
    const entry = this.#entryOf(name);
    try {
      const log = this.#openLog();
      const { seq } = log.head();
      for (const event of sessionEventsWithSecrets(log, name, Math.max(entry.readTo, seq - LOOK_BACK)))
        this.add(event);
      entry.readTo = seq;
    } catch {
      // A log that cannot be read leaves the secrets that this process has met.
    }
    return entry.fingerprints;
  }
}
