// The payloads and histories in corpus/payloads, moved into a sandbox's project.
import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { expect } from "vitest";
import { parseLines, repository } from "../support/sandbox.js";

export const corpus = path.join(repository, "corpus/payloads");

/** The captures leave out vendors' prompts, but the adapter goes by this one. */
const OPENCODE_TASK_OPENING = "You are a subagent spawned by another session.";
const CLINE_SESSION = "1798871939038_k1r51";

export function textOf(box, file) {
  return fs
    .readFileSync(path.join(corpus, file), "utf8")
    .replaceAll("/home/dev/app", box.app)
    .replaceAll("[omitted]\\nSUBTASK", `${OPENCODE_TASK_OPENING}\\nSUBTASK`);
}

/** A plugin's callbacks were captured bare. The installed plugins add where they run. */
export function payloadsOf(box, file) {
  return parseLines(textOf(box, file)).map((payload) => {
    if (!payload.hook) return payload;
    return { ...payload, cwd: box.app, ...(payload.ctx && { sessionId: CLINE_SESSION }) };
  });
}

/** Copies a file or folder of the corpus to a path in the sandbox's home. */
export function place(box, source, target) {
  if (fs.statSync(path.join(corpus, source)).isFile()) return inHome(box, target, textOf(box, source));
  for (const name of fs.readdirSync(path.join(corpus, source)))
    place(box, `${source}/${name}`, `${target}/${name}`);
}

/** Makes or adds to a database in the sandbox's home, with these rows in each table. It stays open. */
export function writeDatabase(box, target, schema, tables) {
  const file = path.join(box.home, target);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const database = new Database(file);
  database.pragma("journal_mode = WAL");
  database.pragma("foreign_keys = OFF");
  database.exec(schema);
  const stored = (value) => (typeof value === "object" && value !== null ? JSON.stringify(value) : value);
  for (const [table, rows] of Object.entries(tables)) {
    for (const row of rows) {
      const columns = Object.keys(row);
      const insert = `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => "?")})`;
      database.prepare(insert).run(Object.values(row).map(stored));
    }
  }
  return database;
}

export function writeOpenCodeStore(box, folder, tables) {
  const rows = tables.map((table) => [table, parseLines(textOf(box, `${folder}/${table}.jsonl`))]);
  const schema = textOf(box, `${folder}/schema.sql`).replace(
    /CREATE (TABLE|(?:UNIQUE )?INDEX)/g,
    "$& IF NOT EXISTS",
  );
  return writeDatabase(box, ".local/share/opencode/opencode.db", schema, Object.fromEntries(rows));
}

/** What a log holds, in brief. Only the last word on each call counts. */
export function tally(events) {
  const count = (kind) => events.filter((event) => event.kind === kind).length;
  const results = events.filter(({ kind, about }) => kind === "result" && about !== undefined);
  const outcomes = {};
  for (const outcome of new Map(results.map((result) => [result.about, result.outcome])).values()) {
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  }
  return {
    sessions: new Set(events.filter(({ kind }) => kind === "call").map(({ session }) => session)).size,
    prompts: count("prompt"),
    calls: count("call"),
    outcomes,
    turnEnds: count("turn-end"),
    outputTokens: events.reduce((sum, { facts }) => sum + (facts.tokens?.output ?? 0), 0),
  };
}

export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
export const inHome = (box, file, contents) => box.write(path.join(box.home, file), contents);

/** The tally of a session of one turn. */
export const session = (calls, outcomes, outputTokens) => ({
  sessions: 1,
  prompts: 1,
  calls,
  outcomes,
  turnEnds: 1,
  outputTokens,
});

export function imported(box, ...paths) {
  expect(box.json("import", ...paths).skippedLines).toBe(0);
  return tally(box.events());
}
