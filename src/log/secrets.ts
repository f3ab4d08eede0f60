// Finds the events that held a secret. Their bodies are never deflated, so SQLite finds them without an index.
import type { Event } from "../event/event.schema.ts";
import type { Log, SessionName } from "./log.ts";
import { HAS_SECRETS } from "./rows.ts";

const HOLDS_SECRETS = `typeof(body) = 'text' AND instr(body, '${HAS_SECRETS}')`;

function eventsAt(log: Log, rows: readonly [number][]): Event[] {
  return rows.flatMap(([seq]) => log.event(seq) ?? []).filter(({ facts }) => facts.secrets);
}

export function sessionEventsWithSecrets(
  log: Log,
  { agent, session }: SessionName,
  afterSeq: number,
): Event[] {
  const sql = `SELECT seq FROM events JOIN bodies USING (seq)
    WHERE session = ? AND source IN ('live', 'imported') AND agent = ? AND seq > ? AND ${HOLDS_SECRETS}`;
  return eventsAt(log, log.connection.rows<[number]>(sql, session, agent, afterSeq));
}
