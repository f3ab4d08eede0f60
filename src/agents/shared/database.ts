// Another program's SQLite database, which is only ever opened for reading.
import Database from "better-sqlite3";
import type { JsonObject } from "../../base/json.ts";

export interface ForeignDatabase {
  has(...tables: string[]): boolean;
  rows(sql: string, ...values: unknown[]): Iterable<JsonObject>;
}

export function isDatabase(head: string): boolean {
  return head.startsWith("SQLite format 3\0");
}

/** `read` sees one snapshot, even while the agent goes on writing. */
export function* readDatabase<Item>(
  file: string,
  read: (database: ForeignDatabase) => Iterable<Item>,
): Iterable<Item> {
  const database = new Database(file, { readonly: true, fileMustExist: true });
  try {
    database.exec("BEGIN");
    const tables = new Set(database.prepare("SELECT name FROM sqlite_master").pluck().all());
    yield* read({
      has: (...names) => names.every((name) => tables.has(name)),
      rows: (sql, ...values) => database.prepare(sql).iterate(...values) as Iterable<JsonObject>,
    });
  } finally {
    database.close();
  }
}

/** A new database may have its tables only in its write-ahead log, so the file's start does not tell. */
export function databaseHas(file: string, ...tables: string[]): boolean {
  return [...readDatabase(file, (database) => [database.has(...tables)])].includes(true);
}
