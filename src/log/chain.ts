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

class ChainWalk {
  events = 0;
  head = FIRST_HASH;
  pinnedSeq: number | undefined;
  /** Events without a payload, until an erasure accounts for them. */
  readonly unexplained = new Set<number>();
  erased = 0;
  firstBreak: Break | undefined;
  /** The hash before the first break, by which the event that belongs there is known if it turns up. */
  #hashBeforeBreak = FIRST_HASH;

  #breakAt(seq: number, kind: Break["kind"]): void {
    if (this.firstBreak) return;
    this.firstBreak = { seq, kind };
    this.#hashBeforeBreak = this.head;
  }

  #checkBody(row: ChainRow): void {
    const [, , , body, seq, , kind] = row;
    if (body === null) return void this.unexplained.add(seq);
    const text = intactText(row);
    if (text === undefined) return this.#breakAt(seq, "payload-changed");
    if (kind !== "erasure") return;
    for (const erased of seqsErasedBy(asObject(asObject(parseJson(text)).payload))) {
      if (this.unexplained.delete(erased)) this.erased++;
    }
  }

  add(row: ChainRow, pin: string | undefined): void {
    const [, hash, , , seq] = row;
    const expected = ++this.events;
    if (seq !== expected) this.#breakAt(expected, "removed");
    else if (!hashFits(row, seq, this.head)) this.#breakAt(seq, "changed");
    const broken = this.firstBreak;
    if (broken && broken.seq !== seq && hashFits(row, broken.seq, this.#hashBeforeBreak)) {
      this.firstBreak = { seq: broken.seq, kind: "reordered" };
    }
    this.#checkBody(row);
    if (hash === pin && !this.firstBreak) this.pinnedSeq = seq;
    this.head = hash;
  }
}

export function checkChain(log: Log, pin: string | undefined): Chain {
  const walk = new ChainWalk();
  for (const row of log.connection.iterate<ChainRow>(ROWS)) walk.add(row, pin);
  const [unexplained] = walk.unexplained;
  const stray = log.connection.value<number>(
    "SELECT min(seq) FROM bodies WHERE seq > (SELECT coalesce(max(seq), 0) FROM events)",
  );
  const breaks: Break[] = [
    ...(walk.firstBreak ? [walk.firstBreak] : []),
    ...(unexplained === undefined ? [] : [{ seq: unexplained, kind: "payload-removed" } as const]),
    ...(stray === undefined ? [] : [{ seq: stray, kind: "removed" } as const]),
  ];
  const [firstBreak] = breaks.sort((a, b) => a.seq - b.seq);
  const { events, head, erased } = walk;
  return { events, head, erased, firstBreak, pinnedSeq: pin === FIRST_HASH ? 0 : walk.pinnedSeq };
}

/** What SQLite finds wrong with the file's own structure, its indexes included. */
export function structuralFault(log: Log): string | undefined {
  const finding = log.connection.value<string>("PRAGMA integrity_check(1)");
  return finding === "ok" ? undefined : finding;
}
