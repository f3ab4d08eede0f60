import { asNumber, asText, parseJson, type JsonObject } from "../../base/json.ts";
import { readChat, type ChatDialect } from "../shared/chat-messages.ts";
import { databaseHas, isDatabase, readDatabase, type ForeignDatabase } from "../shared/database.ts";
import { lineageOf, timeOf } from "../shared/entries.ts";
import { textOf } from "../shared/values.ts";
import type { Entry, Transcripts } from "../transcripts.ts";
import { endingOf, tokensOf } from "./records.ts";

/** Content that is not plain text is stored as JSON after this. */
const JSON_MARK = "\0json:";

const dialect: ChatDialect = {
  timeOf: ({ timestamp }) => timeOf((asNumber(timestamp) ?? NaN) * 1000),
  isInjected: ({ content }) =>
    /^\[(?:CONTEXT (?:COMPACTION|SUMMARY)|System|SYSTEM|IMPORTANT)\b/.test(textOf(content)),
  endingOf,
};

/** Compaction writes the messages that it keeps a second time, with the same time and content. */
function* messagesOf(database: ForeignDatabase, session: string): Iterable<JsonObject> {
  const rows = database.rows(
    `SELECT role, content, tool_call_id, tool_calls, timestamp FROM messages WHERE session_id = ?
     GROUP BY timestamp, role, content, tool_call_id, tool_calls ORDER BY min(id)`,
    session,
  );
  for (const row of rows) {
    const text = asText(row.content) ?? "";
    const content = text.startsWith(JSON_MARK) ? parseJson(text.slice(JSON_MARK.length)) : text;
    yield { ...row, content, tool_calls: parseJson(asText(row.tool_calls) ?? "[]") };
  }
}

/** A session that goes on after compression has a parent too. */
function isSubagent(session: JsonObject): boolean {
  const isDelegate =
    session.source === "subagent" || String(session.model_config).includes('"_delegate_from"');
  return isDelegate && asText(session.parent_session_id) !== undefined;
}

function* readSessions(database: ForeignDatabase): Iterable<Entry> {
  const sessions = [...database.rows("SELECT * FROM sessions ORDER BY started_at")];
  const parents = new Map(
    sessions.filter(isSubagent).map((row) => [String(row.id), String(row.parent_session_id)]),
  );
  for (const session of sessions) {
    const id = String(session.id);
    const origin = {
      ...lineageOf(id, parents),
      cwd: asText(session.cwd),
      branch: asText(session.git_branch),
    };
    yield* readChat(messagesOf(database, id), origin, dialect);
    // Only totals are kept, and they grow until the session ends.
    const time = dialect.timeOf({ timestamp: session.ended_at });
    const tokens = tokensOf(session);
    if (tokens && time !== undefined)
      yield { ...origin, kind: "tokens", time, tokens, model: asText(session.model), recordId: id };
  }
}

export const transcripts: Transcripts = {
  locations(env, home) {
    const folder = env.HERMES_HOME || `${home}/.hermes`;
    return [`${folder}/state.db`, `${folder}/profiles/*/state.db`];
  },
  recognises: (file, head) => isDatabase(head) && databaseHas(file, "sessions", "messages", "schema_version"),
  read: (file) => readDatabase(file, readSessions),
};
