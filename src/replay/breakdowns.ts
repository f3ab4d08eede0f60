import { appendTo } from "../base/collections.ts";
import { shareOf } from "./interval.ts";
import type { ReplayResult } from "./replay.schema.ts";
import type { ReportResult, Share } from "./report.schema.ts";
import {
  addTokens,
  CallCounts,
  noTokens,
  type Totals,
  type SessionTally,
  type TokenCounts,
} from "./tallies.ts";

function figuresOf({ calls, refused, blocked, undecided }: CallCounts): Share {
  return { calls, refused, blocked, undecided, rate: shareOf(refused, calls) };
}

function mostRefusedFirst(a: Share, b: Share): number {
  return b.refused - a.refused || b.calls - a.calls;
}

function tokensOf(sessions: readonly SessionTally[]): TokenCounts {
  const tokens = noTokens();
  for (const session of sessions) addTokens(tokens, session.tokens);
  return tokens;
}

function byAgent(sessions: readonly SessionTally[]): ReportResult["byAgent"] {
  const agents = new Map<string, SessionTally[]>();
  for (const tally of sessions) appendTo(agents, tally.session.agent, tally);
  const rows = [...agents].map(([agent, own]) => {
    const counts = new CallCounts();
    for (const tally of own) counts.add(tally.counts);
    const active = own.filter((tally) => tally.isActive).length;
    return { agent, ...figuresOf(counts), sessions: active, tokens: tokensOf(own) };
  });
  return rows.sort(mostRefusedFirst);
}

function bySession(sessions: readonly SessionTally[]): ReportResult["bySession"] {
  return sessions
    .filter((tally) => tally.isActive)
    .map(({ project, session: { agent, id }, firstTime, counts, sentBack, tokens }) => {
      return { project, agent, session: id, firstTime, ...figuresOf(counts), sentBack, tokens };
    })
    .sort(mostRefusedFirst);
}

export function breakdownsOf(totals: Totals): Omit<ReportResult, keyof ReplayResult> {
  return {
    blockedByEarlierRules: totals.blockedByEarlierRules,
    retries: totals.retries,
    tokens: tokensOf(totals.sessions),
    byAgent: byAgent(totals.sessions),
    byModel: [...totals.models]
      .map(([model, tokens]) => ({ model: model ?? null, tokens }))
      .sort((a, b) => b.tokens.output - a.tokens.output),
    byTool: [...totals.tools]
      .map(([tool, counts]) => ({ tool, ...figuresOf(counts) }))
      .sort(mostRefusedFirst),
    byDay: [...totals.days]
      .map(([day, counts]) => ({ day, ...figuresOf(counts) }))
      .sort((a, b) => (a.day < b.day ? -1 : 1)),
    bySession: bySession(totals.sessions),
  };
}
