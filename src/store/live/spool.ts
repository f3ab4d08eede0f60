// Events wait here, one redacted file each, while the log cannot be written.
import { existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { asObject, isObject } from "../../base/json.ts";
import { readRecord, replaceFile } from "../../base/files.ts";
import { shortDigest } from "../../home/home.ts";
import type { SessionName } from "../../log/log.ts";
import { Connection } from "../../log/sqlite.ts";
import type { Arrival } from "./arrival.ts";
import type { Ruling } from "./judge.ts";
import type { RulesRecord } from "./rules-in-force.ts";

export interface Spooled {
  readonly arrival: Arrival;
  /** On a call or a turn's end: the answer that went out, and the rules behind it. */
  readonly judged?: { readonly ruling: Ruling; readonly rules: RulesRecord } | undefined;
}

const TURN_WAIT_MS = 5000;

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
  read(names: readonly string[]): Spooled[] {
    const records = names.map((name) => readRecord(path.join(this.folder, name)));
    return records.filter((record) =>
      isObject(asObject(asObject(record.arrival).draft).payload),
    ) as unknown as Spooled[];
  }

  /** False where not even the spool can be written. */
  add(spooled: Spooled): boolean {
    const { draft } = spooled.arrival;
    const order = `${Date.now()}-${String(process.hrtime.bigint()).padStart(20, "0")}`;
    try {
      replaceFile(path.join(this.folder, `${order}-${tagOf(draft)}.json`), JSON.stringify(spooled));
      return true;
    } catch {
      return false;
    }
  }

  /** Hooks that spool take turns, so that each counts those before it. One that cannot have a turn goes ahead. */
  inTurn<Result>(work: () => Result): Result {
    let lock: Connection | undefined;
    try {
      // SQLite's lock is the one at hand that the system frees when its holder is killed.
      lock = new Connection(`${this.folder}.lock`, TURN_WAIT_MS);
      lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    } catch {
      // An answer in time matters more.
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
