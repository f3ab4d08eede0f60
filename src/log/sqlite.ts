import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { entryOf } from "../base/collections.ts";
import { codeOf } from "../base/errors.ts";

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

/** A connection that prepares each statement once, on first use. */
export class Connection {
  readonly file: string;
  readonly #database: Database.Database;
  readonly #inode: number | undefined;
  readonly #statements = new Map<string, Database.Statement>();

  /** With an `image`, the connection is to that, in memory, and `file` only names it. */
  constructor(file: string, busyTimeoutMs: number, image?: Buffer) {
    if (inodeOf(file) === undefined) createPrivately(file);
    this.file = file;
    this.#inode = inodeOf(file);
    this.#database = new Database(image ?? file, { timeout: busyTimeoutMs, readonly: image !== undefined });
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
  iterate<Row extends unknown[]>(sql: string, ...values: unknown[]): IterableIterator<Row> {
    return this.#prepare(sql).iterate(...values) as IterableIterator<Row>;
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

  close(): void {
    this.#database.close();
  }
}
