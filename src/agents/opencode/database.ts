// Both versions keep their history in one SQLite file, in tables of their own.
import { asText, isObject, parseJson, type JsonObject } from "../../base/json.ts";
import type { ForeignDatabase } from "../shared/database.ts";
import { lineageOf } from "../shared/entries.ts";
import type { Entry, Skipped } from "../transcripts.ts";
import { readMessages } from "./messages.ts";

/** Each row's `data` column is JSON that lacks what the other columns hold. */
function* unpacked(rows: Iterable<JsonObject>, skipped: Skipped): Iterable<JsonObject> {
  for (const { data, ...columns } of rows) {
    const fields = parseJson(String(data));
    if (isObject(fields)) yield { ...fields, ...columns };
    else skipped.badLines += 1;
  }
}

function* firstVersionMessages(
  database: ForeignDatabase,
  id: string,
  skipped: Skipped,
): Iterable<JsonObject> {
  const messages = database.rows(
    "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id",
    id,
  );
  for (const info of unpacked(messages, skipped)) {
    const parts = database.rows("SELECT id, data FROM part WHERE message_id = ? ORDER BY id", info.id);
    yield { info, parts: [...unpacked(parts, skipped)] };
  }
}

function secondVersionMessages(
  database: ForeignDatabase,
  id: string,
  skipped: Skipped,
): Iterable<JsonObject> {
  return unpacked(
    database.rows("SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq", id),
    skipped,
  );
}

export const LAYOUTS = [
  { tables: ["session", "message", "part"], messagesOf: firstVersionMessages },
  { tables: ["session_v2", "session_message"], messagesOf: secondVersionMessages },
];

export function* readSessions(database: ForeignDatabase, skipped: Skipped): Iterable<Entry> {
  for (const { tables, messagesOf } of LAYOUTS.filter((layout) => database.has(...layout.tables))) {
    const sessions = [
      ...database.rows(`SELECT id, parent_id, directory FROM ${tables[0]} ORDER BY time_created`),
    ];
    const parents = new Map(
      sessions.flatMap((row) => (row.parent_id ? [[String(row.id), String(row.parent_id)]] : [])),
    );
    for (const session of sessions) {
      const id = String(session.id);
      const origin = { ...lineageOf(id, parents), cwd: asText(session.directory) };
      yield* readMessages(messagesOf(database, id, skipped), origin, skipped);
    }
  }
}
