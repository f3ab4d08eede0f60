// better-sqlite3 is built for one major version of Node. After an upgrade of Node it may not load.
import { createRequire } from "node:module";
import Database from "better-sqlite3";

let hasLoaded = false;

/** The folder in whose node_modules the SQLite module lies. */
function installationFolder(): string {
  const entry = createRequire(import.meta.url).resolve("better-sqlite3");
  return entry.slice(0, entry.lastIndexOf("/node_modules/"));
}

/** Why SQLite cannot be used in this process, with the command that mends it. Undefined if it can. */
export function sqliteProblem(): string | undefined {
  try {
    if (!hasLoaded) new Database(":memory:").close();
    hasLoaded = true;
    return undefined;
  } catch {
    const command = `npm rebuild better-sqlite3 --prefix '${installationFolder().replaceAll("'", "'\\''")}'`;
    return `hindcast's SQLite module does not load in Node ${process.version}, which happens after an upgrade of Node. To mend it, run: ${command}`;
  }
}
