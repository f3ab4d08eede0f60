// Reads on past damage, so that one bad page or payload does not cost all that follows it.
import type { Event } from "../event/event.schema.ts";
import { DamagedLogError } from "./format.ts";
import type { Log } from "./log.ts";
import { isDamage } from "./sqlite.ts";

/** Where even the log's end is lost, this many unreadable events in a row are taken for it. */
const LONGEST_GAP = 20_000;

export function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DamagedLogError || error instanceof SyntaxError || isDamage(error)) return undefined;
    throw error;
  }
}

/** Every event that can be read. If there was any other, it throws after the last. */
export function* readableEvents(log: Log, afterSeq = 0): Generator<Event, undefined> {
  const events = log.events(afterSeq);
  let last = afterSeq;
  for (let next = unlessDamaged(() => events.next()); next; next = unlessDamaged(() => events.next())) {
    if (next.done) return;
    last = next.value.seq;
    yield next.value;
  }
  const end = unlessDamaged(() => log.head().seq);
  let firstLost: number | undefined;
  for (let seq = last + 1; seq <= (end ?? last + LONGEST_GAP); seq++) {
    const event = unlessDamaged(() => log.event(seq));
    if (event) last = seq;
    if (event) yield event;
    else firstLost ??= seq;
  }
  throw new DamagedLogError(
    log.connection.file,
    `event ${firstLost ?? last} is the first that cannot be read`,
  );
}
