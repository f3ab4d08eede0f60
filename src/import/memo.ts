// Remembers what earlier imports found, so that an unchanged file is not read again. It may be deleted.
import { rmSync } from "node:fs";
import type { Skipped } from "../agents/transcripts.ts";
import { InputError } from "../base/errors.ts";
import { shortDigest, type Home } from "../home/home.ts";
import type { Head } from "../log/log.ts";
import { unlessDamaged } from "../log/salvage.ts";
import { Connection, isBusy } from "../log/sqlite.ts";
import { hasLog, Store } from "../store/store.ts";
import type { SourceFile } from "./files.ts";

interface ProjectSummary {
  readonly project: string;
  /** Their `seq`, so that a call which several files hold is counted once. */
  readonly calls: readonly number[];
  readonly rejected: readonly number[];
  /** The times of the first and the last call. */
  readonly span: readonly number[];
}

export interface FileSummary extends Skipped {
  readonly agent: string;
  readonly projects: readonly ProjectSummary[];
}

const SCHEMA = `
CREATE TABLE IF NOT EXISTS files (file TEXT PRIMARY KEY, stamp TEXT NOT NULL, summary TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS logs (project TEXT PRIMARY KEY, seq INTEGER NOT NULL, hash TEXT NOT NULL);
`;
const WAIT_FOR_OTHER_IMPORT_MS = 60_000;

function connect(file: string): Connection {
  const connection = new Connection(file, WAIT_FOR_OTHER_IMPORT_MS);
  if (unlessDamaged(() => connection.value("PRAGMA quick_check")) === "ok") return connection;
  connection.close();
  rmSync(file, { force: true });
  return new Connection(file, WAIT_FOR_OTHER_IMPORT_MS);
}

/** Runs `work` as the only import of this home: two at once would each add what the other is adding. */
export function withMemo<Result>(home: Home, into: string | undefined, work: (memo: Memo) => Result): Result {
  let connection: Connection | undefined;
  let hasLock = false;
  try {
    const opened = (connection = connect(home.path("imports.db")));
    return opened.write(() => {
      hasLock = true;
      return work(new Memo(opened, home, into));
    });
  } catch (error) {
    throw !hasLock && isBusy(error)
      ? new InputError("Another import is running; try again when it ends.")
      : error;
  } finally {
    connection?.close();
  }
}

export class Memo {
  readonly #connection: Connection;
  readonly #into: string | undefined;

  constructor(connection: Connection, home: Home, into: string | undefined) {
    this.#connection = connection;
    this.#into = into;
    connection.exec(SCHEMA);
    for (const [project, seq, hash] of connection.rows<[string, number, string]>("SELECT * FROM logs")) {
      if (stillHolds(home.path("projects", project), { seq, hash })) continue;
      connection.run("DELETE FROM files WHERE instr(summary, ?)", `"${project}"`);
      connection.run("DELETE FROM logs WHERE project = ?", project);
    }
  }

  /** The stamp names the build too, since another build may find more in the same file. */
  #stampOf(file: SourceFile): string {
    return shortDigest(`${file.stamp} ${this.#into} ${BUILD_DIGEST}`);
  }

  /** Undefined if the file is new or has changed. */
  summaryOf(file: SourceFile): FileSummary | undefined {
    const query = "SELECT summary FROM files WHERE file = ? AND stamp = ?";
    const text = this.#connection.value<string>(query, shortDigest(file.path), this.#stampOf(file));
    return text === undefined ? undefined : (JSON.parse(text) as FileSummary);
  }

  noteFile(file: SourceFile, summary: FileSummary): void {
    const values = [shortDigest(file.path), this.#stampOf(file), JSON.stringify(summary)];
    this.#connection.run("REPLACE INTO files VALUES (?, ?, ?)", values);
  }

  noteLog(project: string, { seq, hash }: Head): void {
    this.#connection.run("REPLACE INTO logs VALUES (?, ?, ?)", project, seq, hash);
  }
}

/** False if the log was deleted, or replaced by an older copy. */
function stillHolds(folder: string, head: Head): boolean {
  if (!hasLog(folder)) return false;
  try {
    return Store.open(folder).use(({ log }) => log.hashAt(head.seq) === head.hash);
  } catch {
    // A damaged log is reported if this import comes to write to it.
    return false;
  }
}
