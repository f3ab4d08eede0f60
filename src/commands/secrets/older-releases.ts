// Events that an older release stored. They have no notes on their secrets, and may hold some in clear.
import { stringsIn } from "../../base/json.ts";
import type { Event, SecretNote } from "../../event/event.schema.ts";
import type { History } from "../../event/history.ts";
import type { Session } from "../../event/step.ts";
import type { AgentEventKind, Exposure } from "../../event/vocabulary.ts";
import { REDACTION_EDITION, type Prepared, type Preparer } from "../../prepare/prepare.ts";
import { notesOfMarkers } from "../../redact/found.ts";
import { agentOf } from "../../step/reading.ts";

export interface Reexamined {
  /** With the facts about secrets that it would have today, and with those secrets redacted. */
  readonly event: Event;
  readonly holdsClearSecret: boolean;
}

function markersIn(payload: Event["payload"]): Map<string, SecretNote> {
  return new Map(stringsIn(payload).flatMap(notesOfMarkers));
}

/** Takes one session's events, in order, through today's redaction. Gives those that bear on secrets. */
function reexamine(history: History, events: readonly Event[], preparer: Preparer): Reexamined[] {
  const seen = new Set<string>();
  const exposures = new Map<number | undefined, Exposure | undefined>();
  const prepare = (event: Event, exposure?: Exposure): Prepared =>
    preparer.prepare({
      agent: agentOf(event),
      source: event.source,
      kind: event.kind as AgentEventKind,
      payload: event.payload ?? {},
      place: { cwd: event.facts.cwd, home: event.facts.home, root: event.facts.root },
      exposure,
      seen: seen.size > 0 ? () => seen : undefined,
    });
  function exposureOfCall({ kind, about }: Event): Exposure | undefined {
    if (kind !== "result" || about === undefined || exposures.has(about)) return exposures.get(about);
    const call = history.event(about);
    return call && prepare(call).exposure;
  }

  return events.flatMap((event): Reexamined[] => {
    for (const fingerprint of event.facts.secrets ?? []) seen.add(fingerprint);
    if (!event.payload || (event.facts.redaction ?? 1) >= REDACTION_EDITION)
      return event.facts.secrets ? [{ event, holdsClearSecret: false }] : [];
    const { payload, facts, exposure } = prepare(event, exposureOfCall(event));
    if (event.kind === "call") exposures.set(event.seq, exposure);
    if (!event.facts.secrets && !facts.secrets && exposure !== "contents") return [];

    const markers = markersIn(event.payload);
    const holdsClearSecret = [...markersIn(payload).keys()].some((fingerprint) => !markers.has(fingerprint));
    const found: Record<string, SecretNote> = { ...facts.found };
    for (const fingerprint of event.facts.secrets ?? [])
      found[fingerprint] ??= markers.get(fingerprint) ?? { kind: "unknown" };
    const secrets = Object.keys(found);
    for (const fingerprint of secrets) seen.add(fingerprint);
    if (secrets.length === 0 && !holdsClearSecret) return [];
    return [{ event: { ...event, payload, facts: { ...event.facts, secrets, found } }, holdsClearSecret }];
  });
}

/**
 * A session's events that bear on secrets. Reading all of them takes about as long as importing them, so the
 * cache remembers which ones mattered. `stamp` must change whenever the session or the redaction does.
 */
export function reexamineSession(
  history: History,
  session: Session,
  stamp: string,
  preparer: Preparer,
): Reexamined[] {
  const seqs = history.remembered(`secrets ${session.key}`, stamp, () =>
    reexamine(history, history.eventsOf(session), preparer).map(({ event }) => event.seq),
  );
  return reexamine(
    history,
    seqs.flatMap((seq) => history.event(seq) ?? []),
    preparer,
  );
}
