import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { entryOf } from "../base/collections.ts";
import { codeOf, InputError } from "../base/errors.ts";
import { sqliteProblem } from "./native.ts";

export const IN_MEMORY = ":memory:";

export function isBusy(error: unknown): boolean {
  return codeOf(error).startsWith("SQLITE_BUSY");
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function inodeOf(file: string): number | undefined {
  return file === IN_MEMORY ? 0 : statSync(file, { throwIfNoEntry: false })?.ino;
}

/** Creates the file for its owner alone, where SQLite would let everyone read it. Its journals take that mode. */
function createPrivately(file: string): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  closeSync(openSync(file, "a", 0o600));
}

/** A log takes three descriptors, and macOS gives a process 256. */
const MOST_OPEN_FILES = 40;
/** The connections that have their file open, in the order in which they opened it. */
const holdingFiles = new Set<Connection>();

/**
 * A connection that prepares each statement once, on first use. Any number may exist: past `MOST_OPEN_FILES`,
 * the oldest idle one closes its file, and opens it again when it is next used.
 */
export class Connection {
  readonly file: string;
  readonly #busyTimeoutMs: number;
  readonly #inode: number | undefined;
  readonly #statements = new Map<string, Database.Statement>();
  #held: Database.Database | undefined;
  #pragmas = "";
  #iterators = 0;

  /** With an `image`, the connection is to that, in memory, and `file` only names it. */
  constructor(file: string, busyTimeoutMs: number, image?: Buffer) {
    const problem = sqliteProblem();
    if (problem !== undefined) throw new InputError(problem);
    if (inodeOf(file) === undefined) createPrivately(file);
    this.file = file;
    this.#busyTimeoutMs = busyTimeoutMs;
    this.#inode = inodeOf(file);
    this.#held = image ? new Database(image, { readonly: true }) : this.#open();
  }

  #open(): Database.Database {
    const database = new Database(this.file, { timeout: this.#busyTimeoutMs });
    if (this.file === IN_MEMORY) return database;
    for (const other of holdingFiles) {
      if (holdingFiles.size < MOST_OPEN_FILES) break;
      if (other.#iterators > 0 || other.#held?.inTransaction) continue;
      other.close();
      other.#held = undefined;
      other.#statements.clear();
    }
    holdingFiles.add(this);
    return database;
  }

  get #database(): Database.Database {
    if (this.#held) return this.#held;
    if (this.isOrphaned) throw new Database.SqliteError(`${this.file} was replaced`, "SQLITE_NOTADB");
    this.#held = this.#open();
    return this.#held.exec(this.#pragmas);
  }

  /** Sets pragmas for as long as the connection lasts. */
  configure(pragmas: string): void {
    this.exec(pragmas);
    this.#pragmas = pragmas;
  }

  /** The file was deleted or replaced since it was opened. */
  get isOrphaned(): boolean {
    return inodeOf(this.file) !== this.#inode;
  }

  get isEmpty(): boolean {
    return this.value("SELECT count(*) FROM sqlite_schema") === 0;
  }

  #prepare(sql: string): Database.Statement {
    return entryOf(this.#statements, sql, () => {
      const statement = this.#database.prepare(sql);
      return statement.reader ? statement.raw() : statement;
    });
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.#prepare(sql).run(...values);
  }

  row<Row extends unknown[]>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  rows<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  /** Nothing may be written through this connection until the rows run out. */
  *iterate<Row extends unknown[]>(sql: string, ...values: unknown[]): Generator<Row, undefined> {
    this.#iterators++;
    try {
      yield* this.#prepare(sql).iterate(...values) as IterableIterator<Row>;
    } finally {
      this.#iterators--;
    }
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.rows<[Value]>(sql, ...values).map(([value]) => value);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.row<[Value | null]>(sql, ...values)?.[0] ?? undefined;
  }

  /** Takes the write lock first, so that what `work` reads cannot change under it. */
  write<Result>(work: () => Result): Result {
    this.run("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } finally {
      if (this.#database.inTransaction) this.run("ROLLBACK");
    }
  }

  /** The whole database, as a file would hold it. */
  image(): Buffer {
    return this.#database.serialize();
  }

  close(): void {
    holdingFiles.delete(this);
    this.#held?.close();
  }
}
