// Adds the tokens that the hook read from a transcript. Import keys them the same way, so neither doubles the other.
import { appendTo } from "../../base/collections.ts";
import type { EventDraft, Tokens } from "../../event/event.schema.ts";
import { growthOf, NO_TOKENS, sumOfTokens } from "../../event/tokens.ts";
import type { Log, SessionName } from "../../log/log.ts";
import { wholeTokens } from "../../prepare/prepare.ts";
import type { Store } from "../store.ts";

/** What one response has spent so far. */
export interface Spent {
  readonly inputKey: string;
  readonly time: number | undefined;
  readonly tokens: Tokens;
}

/** By `inputKey`, what the log already holds of these responses. An erased count is undefined. */
function recordedParts(
  log: Log,
  name: SessionName,
  spent: readonly Spent[],
): Map<string, (Tokens | undefined)[]> {
  const keys = JSON.stringify(spent.map(({ inputKey }) => inputKey));
  const parts = new Map<string, (Tokens | undefined)[]>();
  for (const [source, index] of [
    ["live", "events_by_input"],
    ["imported", "events_by_session"],
  ]) {
    const sql = `SELECT input_key, seq FROM events INDEXED BY ${index} WHERE session = ? AND source = '${source}'
      AND input_key IN (SELECT value FROM json_each(?)) AND agent = ?`;
    for (const [key, seq] of log.connection.rows<[string, number]>(sql, name.session, keys, name.agent))
      appendTo(parts, key, log.event(seq)?.facts.tokens);
  }
  return parts;
}

function turnStartOf(log: Log, { agent, session }: SessionName): number {
  const sql = `SELECT time FROM events WHERE session = ? AND source = 'live' AND agent = ? AND +kind = 'prompt'
    ORDER BY seq DESC LIMIT 1`;
  return log.connection.value(sql, session, agent) ?? 0;
}

/** Appends what each response has spent beyond what the log holds, just before `next`. */
export function appendSpent(store: Store, next: EventDraft, spent: readonly Spent[]): void {
  if (spent.length === 0) return;
  const { log } = store;
  const { agent, session, subagent } = next;
  const recorded = recordedParts(log, next, spent);
  const turnStart = turnStartOf(log, next);
  for (const { inputKey, time = next.time, tokens: totals } of spent) {
    const parts = recorded.get(inputKey) ?? [];
    if (parts.includes(undefined)) continue;
    const tokens = growthOf(wholeTokens(totals), (parts as Tokens[]).reduce(sumOfTokens, NO_TOKENS));
    if (!tokens) continue;
    // A response of an earlier turn goes in as imported, which puts it at its own time and so into that turn.
    const place =
      time < turnStart
        ? ({ source: "imported", mode: "observe", time } as const)
        : ({
            source: "live",
            mode: next.mode,
            time: Math.max(Math.min(time, next.time), log.latestLive(next)?.time ?? 0),
          } as const);
    const facts = { cwd: next.facts.cwd, tokens };
    store.append({ ...place, kind: "tokens", agent, session, subagent, inputKey, facts, payload: {} });
  }
}
