// Events wait here, one redacted file each, while the log cannot be written.
import { existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { asObject, isObject } from "../../base/json.ts";
import { readRecord, replaceFile } from "../../base/files.ts";
import { shortDigest } from "../../home/home.ts";
import type { SessionName } from "../../log/log.ts";
import { Connection } from "../../log/sqlite.ts";
import type { Store } from "../store.ts";
import { appendArrival, inSessionOrder, type Submission } from "./append.ts";
import { findRecorded } from "./pairing.ts";

const TURN_WAIT_MS = 5000;
const DRAIN_BATCH = 500;

function tagOf({ agent, session }: SessionName): string {
  return shortDigest(`${agent}:${session}`);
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

  /** Leaves out files that another process has taken meanwhile. */
  read(names: readonly string[]): Submission[] {
    const records = names.map((name) => readRecord(path.join(this.folder, name)));
    return records.filter((record) =>
      isObject(asObject(asObject(record.arrival).draft).payload),
    ) as unknown as Submission[];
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

  remove(names: readonly string[]): void {
    for (const name of names) rmSync(path.join(this.folder, name), { force: true });
  }
}

function appendSpooled(store: Store, { arrival, judged }: Submission): void {
  if (findRecorded(store, arrival.draft)) return;
  appendArrival(store, { arrival: inSessionOrder(store, arrival, arrival.draft.time), judged });
}

/** Moves the oldest waiting events into the log, in a transaction of their own. Returns how many. */
export function drainSpool(store: Store, spool: Spool): number {
  const names = spool.names().slice(0, DRAIN_BATCH);
  if (names.length === 0) return 0;
  store.write(() => spool.read(names).forEach((spooled) => appendSpooled(store, spooled)));
  // A crash just here is harmless: the next drain finds these deliveries recorded.
  spool.remove(names);
  return names.length;
}
