// Two histories may hold the same session: an export and the transcript it came from, or two people's imports.
import { appendTo } from "../base/collections.ts";
import type { History, SessionSummary } from "../event/history.ts";
import { sessionOf } from "../event/step.ts";

interface HeldSession extends SessionSummary {
  readonly history: History;
}

/** What tells a session's calls from those of another session that happens to have its id. */
function marksOfCalls({ history, session }: HeldSession): Map<string, { time: number; isLive: boolean }> {
  const calls = history.eventsOf(session).filter(({ kind }) => kind === "call");
  return new Map(
    calls.map(({ callId, time, source }) => [callId ?? String(time), { time, isLive: source === "live" }]),
  );
}

/** A call's time is the same in every import of it. The hook's own clock differs from the transcript's. */
function shareCall(one: HeldSession, other: HeldSession): boolean {
  const marks = marksOfCalls(one);
  return [...marksOfCalls(other)].some(([id, { time, isLive }]) => {
    const twin = marks.get(id);
    return twin !== undefined && (twin.time === time || twin.isLive !== isLive);
  });
}

function without(history: History, keys: ReadonlySet<string>): History {
  return {
    ...history,
    sessions: () => history.sessions().filter(({ session }) => !keys.has(session.key)),
    *eventsHolding(text) {
      for (const event of history.eventsHolding(text))
        if (!keys.has(sessionOf(event.agent, event.session).key)) yield event;
    },
    forEachStep: (visit) => history.forEachStep((step) => keys.has(step.session.key) || visit(step)),
  };
}

/** Leaves each session to the history that has the most of its calls. */
export function withEachSessionOnce(histories: readonly History[]): History[] {
  const byKey = new Map<string, HeldSession[]>();
  for (const history of histories)
    for (const summary of history.sessions()) appendTo(byKey, summary.session.key, { ...summary, history });
  const copies = new Map<History, string[]>();
  for (const [key, namesakes] of byKey) {
    const kept: HeldSession[] = [];
    for (const held of namesakes.sort((a, b) => b.calls - a.calls)) {
      if (kept.some((fuller) => shareCall(fuller, held))) appendTo(copies, held.history, key);
      else kept.push(held);
    }
  }
  return histories.map((history) =>
    copies.has(history) ? without(history, new Set(copies.get(history))) : history,
  );
}
