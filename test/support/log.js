import fs from "node:fs";
import path from "node:path";
import { inflateRawSync } from "node:zlib";
import Database from "better-sqlite3";

export const logFile = (box) => path.join(box.projectFolders()[0], "log.db");
export const cacheFile = (box) => path.join(box.projectFolders()[0], "cache.db");

export function withDatabase(file, use) {
  const database = new Database(file);
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** Runs SQL on the log as someone would who has taken its triggers away. */
export function tamper(box, sql) {
  withDatabase(logFile(box), (database) => {
    const triggers = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger'").pluck().all();
    for (const name of triggers) database.exec(`DROP TRIGGER ${name}`);
    database.exec(sql);
  });
}

function inflatedBodies(file) {
  const bodies = withDatabase(file, (database) => database.prepare("SELECT body FROM bodies").pluck().all());
  return bodies.map((body) => (typeof body === "string" ? body : inflateRawSync(body).toString()));
}

/** Every byte under a folder as one text, with the logs' compressed payloads unpacked too. */
export function everythingIn(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  const raw = files
    .filter((file) => fs.statSync(file).isFile())
    .map((file) => fs.readFileSync(file, "latin1"));
  return [...raw, ...files.filter((file) => file.endsWith("log.db")).flatMap(inflatedBodies)].join("\n");
}
