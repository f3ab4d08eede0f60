import { InputError } from "../base/errors.ts";
import { asList, type JsonObject } from "../base/json.ts";
import type { Log } from "./log.ts";
import { unpackBody, type StoredBody } from "./rows.ts";
import { sleep } from "./sqlite.ts";

const CHECKPOINT_PATIENCE_MS = 15_000;

/** Every erasure has this `inputKey`, so that the latest is found at once. */
export const ERASURE_KEY = "erasure";

/** What an erasure event holds: the first and last `seq` of each run that it erased. */
export function erasurePayload(ascendingSeqs: readonly number[]): JsonObject {
  const runs: [first: number, last: number][] = [];
  for (const seq of ascendingSeqs) {
    const run = runs.at(-1);
    if (run?.[1] === seq - 1) run[1] = seq;
    else runs.push([seq, seq]);
  }
  return { erased: runs };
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

export function erasableWhere(log: Log, holds: (bodyText: string) => boolean): number[] {
  const found: number[] = [];
  const rows = log.connection.iterate<[number, StoredBody]>(`SELECT seq, body ${WITH_PAYLOAD}`);
  for (const [seq, body] of rows) if (mayHold(body, holds)) found.push(seq);
  return found;
}

/** Only inside `write`, right after appending the erasure that names them. */
export function removeBodies(log: Log, seqs: readonly number[]): void {
  for (const seq of seqs) log.connection.run("DELETE FROM bodies WHERE seq = ?", seq);
}

/** Writes the file anew, since deleted rows linger in its free pages and in the write-ahead log. */
export function scrub({ connection }: Log): void {
  connection.exec("VACUUM");
  // A checkpoint waits for readers and writers, but gives up at once while a hook runs one of its own.
  for (const deadline = Date.now() + CHECKPOINT_PATIENCE_MS; Date.now() < deadline; sleep(10)) {
    if (connection.value("PRAGMA wal_checkpoint(TRUNCATE)") === 0) return;
  }
  throw new InputError(
    `Another program is reading ${connection.file}, so erased text may still be in it; close that and erase again.`,
  );
}
