// A run of events in the form in which it passes to the thread that writes it. Flat strings are cheap to send.
import type { EventDraft } from "../event/event.schema.ts";
import type { Log } from "../log/log.ts";
import { ABOUT_COLUMN, bodyTextOf, headerRowOf, type HeaderRow } from "../log/rows.ts";

export interface FlatBatch {
  /** The JSON of each event's `HeaderRow`, with no `seq` yet. */
  readonly rows: string;
  readonly bodies: readonly string[];
}

export interface Receipt {
  readonly firstSeq: number;
  readonly hashes: readonly string[];
}

/** The `about` of an event whose call is in the same batch. That call has no `seq` until the write lock is held. */
export function aboutPlace(place: number): number {
  return -1 - place;
}

export function resolvedAbout(about: number, firstSeq: number): number {
  return about < 0 ? firstSeq - 1 - about : about;
}

export function flatten(drafts: readonly EventDraft[]): FlatBatch {
  return {
    rows: JSON.stringify(drafts.map((draft) => headerRowOf(0, draft))),
    bodies: drafts.map(bodyTextOf),
  };
}

export function writeBatch(log: Log, { rows, bodies }: FlatBatch): Receipt {
  const headers = JSON.parse(rows) as HeaderRow[];
  return log.write(() => {
    const firstSeq = log.head().seq + 1;
    const hashes = headers.map((row, place) => {
      const about = row[ABOUT_COLUMN];
      row[0] = firstSeq + place;
      row[ABOUT_COLUMN] = about && resolvedAbout(about, firstSeq);
      return log.appendRow(row, bodies[place]);
    });
    return { firstSeq, hashes };
  });
}
