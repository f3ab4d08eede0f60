// Events wait here, one redacted file each, while the log cannot be written.
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { codeOf, InputError } from "../../base/errors.ts";
import { asObject, isObject, type JsonObject } from "../../base/json.ts";
import { readRecord, replaceFile } from "../../base/files.ts";
import { ANSWERS, EVENT_KINDS, MODES } from "../../event/vocabulary.ts";
import { shortDigest } from "../../home/home.ts";
import type { SessionName } from "../../log/log.ts";
import { Connection } from "../../log/sqlite.ts";
import type { Store } from "../store.ts";
import { appendArrival, appendUnanswered, inSessionOrder, type Submission } from "./append.ts";
import { findRecorded } from "./pairing.ts";

const TURN_WAIT_MS = 5000;
const DRAIN_BATCH = 500;

export function tagOf({ agent, session }: SessionName): string {
  return shortDigest(`${agent}:${session}`);
}

/** Whether a file's contents have all that the log and the engine rely on. */
function isSubmission({ arrival, judged }: JsonObject): boolean {
  const { draft, alsoEnded } = asObject(arrival);
  const { time, kind, source, mode, agent, session, facts, payload } = asObject(draft);
  const { ruling, rules } = asObject(judged);
  const isOneOf = (words: readonly string[], value: unknown): boolean => words.includes(value as string);
  const hasHeader = isOneOf(EVENT_KINDS, kind) && isOneOf(MODES, mode) && source === "live";
  const hasNames = typeof agent === "string" && typeof session === "string" && Number.isSafeInteger(time);
  const hasBody = isObject(facts) && isObject(payload) && Array.isArray(alsoEnded);
  const { answer, fired } = asObject(ruling);
  const hasRuling = isOneOf(ANSWERS, answer) && Array.isArray(fired) && isObject(asObject(rules).payload);
  return hasHeader && hasNames && hasBody && (judged === undefined || hasRuling);
}

export class Spool {
  readonly folder: string;

  constructor(projectFolder: string) {
    this.folder = path.join(projectFolder, "spool");
  }

  /** Oldest first. */
  names(session?: SessionName): string[] {
    if (!existsSync(this.folder)) return [];
    const ending = session ? `-${tagOf(session)}.json` : ".json";
    return readdirSync(this.folder)
      .filter((name) => name.endsWith(ending))
      .sort();
  }

  /** Undefined for a file that cannot be used, or that another process has taken meanwhile. */
  read(name: string): Submission | undefined {
    try {
      const record = readRecord(path.join(this.folder, name));
      return isSubmission(record) ? (record as unknown as Submission) : undefined;
    } catch {
      return undefined;
    }
  }

  /** False where not even the spool can be written. */
  add({ arrival, judged }: Submission): boolean {
    const text = JSON.stringify({ arrival: { ...arrival, actions: undefined }, judged });
    const order = `${Date.now()}-${String(process.hrtime.bigint()).padStart(20, "0")}`;
    try {
      replaceFile(path.join(this.folder, `${order}-${tagOf(arrival.draft)}.json`), text);
      return true;
    } catch {
      return false;
    }
  }

  /** Hooks that spool take turns, so that each counts those before it. One that cannot have a turn goes ahead. */
  inTurn<Result>(work: () => Result): Result {
    let lock: Connection | undefined;
    try {
      // A SQLite file serves as the lock, since the system frees it when its holder is killed.
      lock = new Connection(`${this.folder}.lock`, TURN_WAIT_MS);
      lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    } catch {
      // Going without the lock is better than answering late.
    }
    try {
      return work();
    } finally {
      lock?.close();
    }
  }

  /** Takes a file that cannot be used out of the queue, and keeps it. */
  reject(name: string): void {
    const file = path.join(this.folder, name);
    if (existsSync(file)) renameSync(file, `${file}.unusable`);
  }

  remove(names: readonly string[]): void {
    for (const name of names) rmSync(path.join(this.folder, name), { force: true });
  }
}

function appendSpooled(store: Store, spooled: Submission): void {
  if (findRecorded(store, spooled.arrival.draft)) return;
  const arrival = inSessionOrder(store, spooled.arrival, spooled.arrival.draft.time);
  appendUnanswered(store, arrival.draft);
  appendArrival(store, { ...spooled, arrival });
}

/** Moves the oldest waiting events into the log, in a transaction of their own. True if more may wait. */
export function drainSpool(store: Store, spool: Spool): boolean {
  const names = spool.names().slice(0, DRAIN_BATCH);
  if (names.length === 0) return false;
  let current: string | undefined;
  try {
    store.write(() => {
      for (current of names) {
        const spooled = spool.read(current);
        if (spooled) appendSpooled(store, spooled);
        else spool.reject(current);
      }
      current = undefined;
    });
  } catch (error) {
    const isFaultOfLog =
      error instanceof InputError || /^SQLITE_(?!CONSTRAINT|MISMATCH|TOOBIG)|^E/.test(codeOf(error));
    if (current === undefined || isFaultOfLog) throw error;
    spool.reject(current);
    return true;
  }
  // A crash just here is harmless: the next drain finds these deliveries recorded.
  spool.remove(names);
  return names.length === DRAIN_BATCH;
}
