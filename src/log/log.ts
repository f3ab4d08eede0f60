import type { Event, EventDraft } from "../event/event.schema.ts";
import { messageOf } from "../base/errors.ts";
import type { EventKind, Source } from "../event/vocabulary.ts";
import { DamagedLogError, openLogDatabase } from "./format.ts";
import {
  bodyDigest,
  bodyTextOf,
  eventHash,
  FIRST_HASH,
  HEADER_COLUMNS,
  headerOf,
  headerRowOf,
  newBodyKey,
  packBody,
  unpackBody,
  type Header,
  type HeaderRow,
  type StoredBody,
} from "./rows.ts";
import type { Connection } from "./sqlite.ts";

export interface Head {
  readonly seq: number;
  readonly hash: string;
}

/** Names a session. Events of the whole project have `PROJECT`. */
export interface SessionName {
  readonly agent: string;
  readonly session: string;
}

export const PROJECT: SessionName = { agent: "", session: "" };

type EventRow = [...HeaderRow, hash: string, body: StoredBody | null];

// SQLite plans a statement anew on every run if a bound value is a LIMIT, or might choose a partial index.
// So limits and sources are part of the text, and a `+` keeps a bound kind away from the planner.
const HEADERS = `SELECT ${HEADER_COLUMNS} FROM events`;
const EVENTS = `SELECT ${HEADER_COLUMNS}, lower(hex(hash)), body FROM events LEFT JOIN bodies USING (seq)`;
const INSERT_EVENT = `INSERT INTO events VALUES (${"?, ".repeat(14)}unhex(?), unhex(?))`;
const PAGE_SIZE = 256;

/** How long a command that a person runs waits for the write lock. */
export const COMMAND_PATIENCE_MS = 15_000;

/** What both a log and the events of `--from` can be asked. */
export type ReadableLog = Pick<
  Log,
  "event" | "hasBody" | "about" | "callsWithId" | "sessionEvents" | "notes"
>;

/** One project's events. It only grows. */
export class Log {
  readonly connection: Connection;
  /** Known only while this connection holds the write lock. */
  #head: Head | undefined;

  constructor(file: string, busyTimeoutMs: number, image?: Buffer) {
    this.connection = openLogDatabase(file, busyTimeoutMs, image);
  }

  head(): Head {
    if (this.#head) return this.#head;
    const row = this.connection.row<[number, string]>(
      "SELECT seq, lower(hex(hash)) FROM events ORDER BY seq DESC LIMIT 1",
    );
    return row ? { seq: row[0], hash: row[1] } : { seq: 0, hash: FIRST_HASH };
  }

  hashAt(seq: number): string | undefined {
    return seq === 0
      ? FIRST_HASH
      : this.connection.value("SELECT lower(hex(hash)) FROM events WHERE seq = ?", seq);
  }

  /** All that `work` appends is committed, durably, or none of it. */
  write<Result>(work: () => Result): Result {
    try {
      return this.connection.write(work);
    } finally {
      this.#head = undefined;
    }
  }

  /** Only inside `write`. */
  append(draft: EventDraft): Event {
    const row = headerRowOf(this.head().seq + 1, draft);
    return eventOf(headerOf(row), draft, this.appendRow(row, draft.payload ? bodyTextOf(draft) : undefined));
  }

  /** As `append`, for an event that is in its stored form and has the next `seq`. Gives its hash. */
  appendRow(row: HeaderRow, body: string | undefined): string {
    const [seq] = row;
    const key = newBodyKey();
    const digest = bodyDigest(key, body ?? "");
    const hash = eventHash(this.head().hash, row, digest);
    this.connection.run(INSERT_EVENT, row, digest, hash);
    if (body !== undefined)
      this.connection.run("INSERT INTO bodies VALUES (?, unhex(?), ?)", seq, key, packBody(body));
    this.#head = { seq, hash };
    return hash;
  }

  #read(row: EventRow): Event {
    const body = row[15];
    try {
      const erasable = body === null ? { facts: {}, payload: null } : (JSON.parse(unpackBody(body)) as Event);
      return eventOf(headerOf(row), erasable, row[14]);
    } catch (error) {
      throw new DamagedLogError(this.connection.file, `event ${row[0]}: ${messageOf(error)}`);
    }
  }

  event(seq: number): Event | undefined {
    const row = this.connection.row<EventRow>(`${EVENTS} WHERE seq = ?`, seq);
    return row && this.#read(row);
  }

  /** Reads a page at a time, so that the caller may use the log between events. */
  *#paged(condition: string, values: readonly unknown[], afterSeq: number): Generator<Event, undefined> {
    const sql = `${EVENTS} WHERE ${condition} AND seq > ? ORDER BY seq LIMIT ${PAGE_SIZE}`;
    for (let last = afterSeq; ;) {
      const rows = this.connection.rows<EventRow>(sql, ...values, last);
      for (const row of rows) {
        last = row[0];
        yield this.#read(row);
      }
      if (rows.length < PAGE_SIZE) return;
    }
  }

  events(afterSeq = 0): Generator<Event, undefined> {
    return this.#paged("TRUE", [], afterSeq);
  }

  /** What the hook recorded, and the project's own events. */
  liveEvents(): Generator<Event, undefined> {
    return this.#paged("+source = 'live'", [], 0);
  }

  sessionEvents({ agent, session }: SessionName, source: Source, afterSeq = 0): Generator<Event, undefined> {
    return this.#paged(`session = ? AND source = '${source}' AND agent = ?`, [session, agent], afterSeq);
  }

  /** The project's own events of one kind: its labels, say. */
  notes(kind: EventKind, afterSeq = 0): Generator<Event, undefined> {
    return this.#paged("session = '' AND source = 'live' AND +kind = ?", [kind], afterSeq);
  }

  #headers(condition: string, ...values: unknown[]): Header[] {
    return this.connection.rows<HeaderRow>(`${HEADERS} WHERE ${condition}`, ...values).map(headerOf);
  }

  header(seq: number): Header | undefined {
    return this.#headers("seq = ?", seq)[0];
  }

  hasBody(seq: number): boolean {
    return this.connection.value("SELECT 1 FROM bodies WHERE seq = ?", seq) !== undefined;
  }

  /** A session's latest live events, newest first: of these kinds, or of any. */
  #latestLive({ agent, session }: SessionName, kinds: readonly EventKind[], limit: number): Header[] {
    const ofKinds = kinds.length === 0 ? "" : `AND +kind IN ('${kinds.join("', '")}')`;
    const condition = `session = ? AND source = 'live' AND agent = ? ${ofKinds} ORDER BY seq DESC LIMIT ${limit}`;
    return this.#headers(condition, session, agent);
  }

  /** A session's latest live calls, results, prompts and ends of turns, newest first. */
  latestSteps(name: SessionName, limit: number): Header[] {
    return this.#latestLive(name, ["call", "result", "prompt", "turn-end"], limit);
  }

  latestLive(name: SessionName): Header | undefined {
    return this.#latestLive(name, [], 1)[0];
  }

  /** The last live event of the session in which each agent last started or called a tool. */
  latestOfEachAgent(): Header[] {
    const condition =
      "source = 'live' AND kind IN ('session-start', 'call') AND agent < ? ORDER BY agent DESC, seq DESC LIMIT 1";
    const latest: Header[] = [];
    for (let last = this.#headers(condition, "~")[0]; last; last = this.#headers(condition, last.agent)[0]) {
      latest.push(this.latestLive(last) ?? last);
    }
    return latest;
  }

  hasLive(name: SessionName, kind: EventKind): boolean {
    return this.#latestLive(name, [kind], 1).length > 0;
  }

  /** The latest calls that hindcast refused or asked about, newest first. */
  latestRefusals(limit: number): Header[] {
    return this.#headers(`+kind = 'call' AND given ->> 'answer' <> 'pass' ORDER BY seq DESC LIMIT ${limit}`);
  }

  /** The latest live call, prompt or turn's end of a session. */
  latestMove(name: SessionName): Header | undefined {
    return this.#latestLive(name, ["call", "prompt", "turn-end"], 1)[0];
  }

  latestCalls(name: SessionName, limit: number): Header[] {
    return this.#latestLive(name, ["call"], limit);
  }

  /** Every session, as `agent:id`. It jumps from one to the next in the index, so it does not read their events. */
  sessionKeys(): string[] {
    return this.connection.column(`WITH RECURSIVE names (name) AS (
      VALUES ('') UNION ALL SELECT (SELECT min(session) FROM events WHERE session > name) FROM names WHERE name NOTNULL)
      SELECT (SELECT agent FROM events WHERE session = name LIMIT 1) || ':' || name FROM names WHERE name > ''`);
  }

  /** Calls with this id in any session, newest first. */
  callsWithId(agent: string, callId: string): Header[] {
    return this.#headers("kind = 'call' AND call_id = ? AND agent = ? ORDER BY seq DESC", callId, agent);
  }

  /** A session's calls with this id, newest first. */
  sessionCallsWithId({ agent, session }: SessionName, callId: string): Header[] {
    const condition = "kind = 'call' AND call_id = ? AND +session = ? AND agent = ? ORDER BY seq DESC";
    return this.#headers(condition, callId, session, agent);
  }

  /** A session's latest live events of one kind and input, newest first. */
  withInput({ agent, session }: SessionName, kind: EventKind, inputKey: string, limit: number): Header[] {
    const sql = `${HEADERS} INDEXED BY events_by_input
      WHERE session = ? AND input_key = ? AND source = 'live' AND +kind = ? AND agent = ? ORDER BY seq DESC LIMIT ${limit}`;
    return this.connection.rows<HeaderRow>(sql, session, inputKey, kind, agent).map(headerOf);
  }

  /** Those of `withInput` that have the event's call id or came with its delivery. */
  repeatsOf(event: Omit<Header, "seq">, limit: number): Header[] {
    const { agent, session, kind, inputKey = "", callId = null, delivery = null } = event;
    const alike = `SELECT seq FROM events INDEXED BY events_by_input
      WHERE session = ? AND input_key = ? AND source = 'live' AND +kind = ? AND agent = ? ORDER BY seq DESC LIMIT ${limit}`;
    const condition = `seq IN (${alike}) AND (+call_id = ? OR delivery = ?) ORDER BY seq DESC`;
    return this.#headers(condition, session, inputKey, kind, agent, callId, delivery);
  }

  /** Events of one kind about a call, oldest first. */
  about(seq: number, kind: EventKind): Header[] {
    return this.#headers("about = ? AND +kind = ? ORDER BY seq", seq, kind);
  }

  close(): void {
    this.connection.close();
  }
}

/** Adds to the header in place: a spread would cost more than the rest of reading a small event. */
export function eventOf(header: Header, body: Pick<Event, "facts" | "payload">, hash: string): Event {
  const event = header as { -readonly [Key in keyof Event]: Event[Key] };
  event.facts = body.facts;
  event.payload = body.payload;
  event.hash = hash;
  return event;
}
