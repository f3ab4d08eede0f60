// Checks that the log is as it was written.
import { asObject, parseJson } from "../base/json.ts";
import { seqsErasedBy } from "./erasure.ts";
import type { Log } from "./log.ts";
import { bodyDigest, eventHash, FIRST_HASH, HEADER_COLUMNS, unpackBody, type StoredBody } from "./rows.ts";

export interface Break {
  readonly seq: number;
  readonly kind: "changed" | "removed" | "reordered" | "payload-changed" | "payload-removed";
}

export interface Chain {
  readonly events: number;
  readonly head: string;
  readonly erased: number;
  readonly firstBreak: Break | undefined;
  /** The event whose hash is the pinned one. */
  readonly pinnedSeq: number | undefined;
}

type ChainRow = [
  digest: string,
  hash: string,
  key: string,
  body: StoredBody | null,
  seq: number,
  time: number,
  kind: string,
  ...rest: unknown[],
];

const ROWS = `SELECT lower(hex(digest)), lower(hex(hash)), lower(hex(key)), body, ${HEADER_COLUMNS}
  FROM events LEFT JOIN bodies USING (seq) ORDER BY seq`;

function hashFits([digest, hash, , , , ...fields]: ChainRow, seq: number, previousHash: string): boolean {
  return eventHash(previousHash, [seq, ...fields], digest) === hash;
}

/** Undefined unless the body is the one that the digest was made of. */
function intactText([digest, , key, body]: ChainRow): string | undefined {
  try {
    const text = unpackBody(body ?? "");
    return bodyDigest(key, text) === digest ? text : undefined;
  } catch {
    return undefined;
  }
}

export function checkChain(log: Log, pin: string | undefined, onSeq: (seq: number) => void): Chain {
  let [events, erased, head] = [0, 0, FIRST_HASH];
  let pinnedSeq = pin === FIRST_HASH ? 0 : undefined;
  /** The first break, with the hash before it. By that hash the event that belongs there is known if it turns up. */
  let broken: (Break & { readonly after: string }) | undefined;
  /** Events without a payload, until an erasure accounts for them. */
  const unexplained = new Set<number>();

  for (const row of log.connection.iterate<ChainRow>(ROWS)) {
    const [, hash, , body, seq, , kind] = row;
    if (seq !== ++events) broken ??= { seq: events, kind: "removed", after: head };
    else if (!hashFits(row, seq, head)) broken ??= { seq, kind: "changed", after: head };
    if (broken && broken.seq !== seq && hashFits(row, broken.seq, broken.after))
      broken = { ...broken, kind: "reordered" };

    const text = body === null ? undefined : intactText(row);
    if (body === null) unexplained.add(seq);
    else if (text === undefined) broken ??= { seq, kind: "payload-changed", after: head };
    else if (kind === "erasure") {
      for (const named of seqsErasedBy(asObject(asObject(parseJson(text)).payload)))
        if (unexplained.delete(named)) erased++;
    }
    if (hash === pin && !broken) pinnedSeq = seq;
    head = hash;
    onSeq(seq);
  }

  const [withoutPayload] = unexplained;
  const withoutEvent = log.connection.value<number>(
    "SELECT min(seq) FROM bodies WHERE seq > (SELECT coalesce(max(seq), 0) FROM events)",
  );
  const breaks: Break[] = broken ? [{ seq: broken.seq, kind: broken.kind }] : [];
  if (withoutPayload !== undefined) breaks.push({ seq: withoutPayload, kind: "payload-removed" });
  if (withoutEvent !== undefined) breaks.push({ seq: withoutEvent, kind: "removed" });
  return { events, head, erased, firstBreak: breaks.sort((a, b) => a.seq - b.seq)[0], pinnedSeq };
}

/** What SQLite finds wrong with the file's own structure, its indexes included. */
export function structuralFault(log: Log): string | undefined {
  const finding = log.connection.value<string>("PRAGMA integrity_check(1)");
  return finding === "ok" ? undefined : finding;
}
