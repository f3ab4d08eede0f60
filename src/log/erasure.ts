import { InputError } from "../base/errors.ts";
import { asList, type JsonObject } from "../base/json.ts";
import { PROJECT, type Log } from "./log.ts";
import { unpackBody, type StoredBody } from "./rows.ts";
import { sleep } from "./sqlite.ts";

const CHECKPOINT_PATIENCE_MS = 15_000;

/** Every erasure has this `inputKey`, so that the latest is found at once. */
export const ERASURE_KEY = "erasure";

type Run = [first: number, last: number];

/** The first and last `seq` of each unbroken run. An erasure event holds these, under `erased`. */
export function runsOf(ascendingSeqs: readonly number[]): Run[] {
  const runs: Run[] = [];
  for (const seq of ascendingSeqs) {
    const run = runs.at(-1);
    if (run?.[1] === seq - 1) run[1] = seq;
    else runs.push([seq, seq]);
  }
  return runs;
}

export function* seqsErasedBy(payload: JsonObject): Generator<number, undefined> {
  for (const run of asList(payload.erased)) {
    const [first, last] = asList(run);
    for (let seq = Number(first); seq <= Number(last); seq++) yield seq;
  }
}

const WITH_PAYLOAD = "FROM events JOIN bodies USING (seq) WHERE kind <> 'erasure'";

/** The event, and those that report on it and may repeat its input. A call may have an imported copy too. */
export function erasableWith(log: Log, seq: number): number[] {
  const { kind, about } = log.header(seq) ?? {};
  const copies =
    kind === "call" ? [seq, about ?? seq, ...log.about(seq, "call").map((call) => call.seq)] : [seq];
  const sql = `SELECT seq ${WITH_PAYLOAD} AND (seq = @seq OR (about = @seq AND session <> ''))`;
  return [...new Set(copies)].flatMap((copy) => log.connection.column<number>(sql, { seq: copy }));
}

/** Rules and labels stay, since they hold nothing that an agent did. */
export function erasableBefore(log: Log, time: number): number[] {
  return log.connection.column(`SELECT seq ${WITH_PAYLOAD} AND time < ? AND session <> ''`, time);
}

/** A damaged body counts as holding the text: a part of it may still be legible, and it is of no other use. */
function mayHold(body: StoredBody, holds: (bodyText: string) => boolean): boolean {
  try {
    return holds(unpackBody(body));
  } catch {
    return true;
  }
}

export function erasableWhere(
  log: Log,
  holds: (bodyText: string) => boolean,
  onSeq: (seq: number) => void,
): number[] {
  const found: number[] = [];
  const rows = log.connection.iterate<[number, StoredBody]>(`SELECT seq, body ${WITH_PAYLOAD}`);
  for (const [seq, body] of rows) {
    if (mayHold(body, holds)) found.push(seq);
    onSeq(seq);
  }
  return found;
}

/** Only inside `write`, right after appending the erasure that names them. */
export function removeBodies(log: Log, runs: readonly Run[]): void {
  for (const run of runs) log.connection.run("DELETE FROM bodies WHERE seq BETWEEN ? AND ?", run);
}

export function latestErasure(log: Log): number {
  return log.withInput(PROJECT, "erasure", ERASURE_KEY, 1)[0]?.seq ?? 0;
}

/** Writes the file anew, since deleted rows linger in its free pages. */
export function rewriteLog(log: Log): void {
  log.connection.exec("VACUUM");
}

/** Deleted rows linger there too, and so do those of a write that was never committed. */
export function emptyWriteAheadLog({ connection }: Log): void {
  // A checkpoint waits for readers and writers, but gives up at once while a hook runs one of its own.
  for (const deadline = Date.now() + CHECKPOINT_PATIENCE_MS; Date.now() < deadline; sleep(10)) {
    if (connection.value("PRAGMA wal_checkpoint(TRUNCATE)") === 0) return;
  }
  throw new InputError(
    `Another program is reading ${connection.file}, so erased text may still be in it; close that and erase again.`,
  );
}
