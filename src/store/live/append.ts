// Puts one delivery into the log.
import type { Event, EventDraft } from "../../event/event.schema.ts";
import { asObject, rewrite, stringsIn } from "../../base/json.ts";
import type { Step } from "../../event/step.ts";
import type { Header } from "../../log/rows.ts";
import { contentsOf } from "../../step/reading.ts";
import { ensurePauseEvent } from "../notes.ts";
import type { Store } from "../store.ts";
import { REPEATED } from "../../prepare/stored-form.ts";
import { exposureOf, strongest, withholdLate } from "../../prepare/withhold/exposure.ts";
import type { Arrival } from "../../prepare/arrival.ts";
import { isFinalTurnEnd, judgedStepIn, type Ruling } from "./ruling.ts";
import { findCall, findImportedCopy, findRecorded, liveResultOf } from "./pairing.ts";
import { recordRules, type RulesRecord } from "./rules-in-force.ts";

/** An event on its way into the log or the spool. */
export interface Submission {
  readonly arrival: Arrival;
  /** On a call or a turn's end: the answer that went out, and the rules behind it. */
  readonly judged?: { readonly ruling: Ruling; readonly rules: RulesRecord } | undefined;
}

/** How many of a session's latest calls are looked at for a question without an answer. */
const OPEN_QUESTIONS = 32;

/** Withholds an output that was redacted less strictly than its call asks for. An unknown call asks for the most. */
export function withoutSecretOutput(draft: EventDraft, ofCall: readonly Step[] | undefined): EventDraft {
  const call = ofCall && judgedStepIn(ofCall);
  const wanted =
    call?.kind === "call" && !call.erased
      ? exposureOf({ ...call.detail(), actions: call.actions })
      : "contents";
  if (!wanted || strongest([wanted, draft.facts.exposure]) === draft.facts.exposure) return draft;
  const { output } = contentsOf(draft);
  const payload = rewrite(draft.payload, (part) =>
    part === output ? withholdLate(part, wanted) : undefined,
  );
  return { ...draft, payload: asObject(payload) };
}

function withoutRepeatedInput(draft: EventDraft): EventDraft {
  const { input, output } = contentsOf(draft);
  const payload = rewrite(draft.payload, (part) => {
    if (part === input && part !== null) return REPEATED;
    return part === output ? part : undefined;
  });
  return { ...draft, payload: asObject(payload) };
}

/** A question that nobody could answer comes back to the model as the call's error, in hindcast's own words. */
function isRefusalOf(store: Store, call: Header, result: EventDraft): boolean {
  if (call.given?.answer !== "ask" || call.given.blocked) return call.given?.blocked === true;
  const opening = store.log.event(call.seq)?.facts.reason?.split("\n")[0];
  return opening !== undefined && stringsIn(contentsOf(result).output).some((text) => text.includes(opening));
}

function linked(store: Store, arrival: Arrival): EventDraft {
  const { draft } = arrival;
  if (draft.kind === "call") return { ...draft, about: findImportedCopy(store.log, draft)?.seq };
  const call =
    draft.kind === "result" || draft.kind === "permission" ? findCall(store.log, arrival) : undefined;
  if (!call)
    return arrival.hasInput || draft.kind !== "result" ? draft : withoutSecretOutput(draft, undefined);
  const safe = withoutSecretOutput(draft, store.projected(call.seq)?.steps);
  // The engine takes one result for a call. A second report of it is kept, but as no result.
  const kind = draft.kind === "result" && liveResultOf(store.log, call.seq) ? "other" : draft.kind;
  // Some agents report hindcast's refusal as the tool's own error.
  const wasRefused = draft.kind === "result" && draft.outcome !== "ok" && isRefusalOf(store, call, draft);
  return {
    ...(call.inputKey === draft.inputKey ? withoutRepeatedInput(safe) : safe),
    kind,
    about: call.seq,
    outcome: wasRefused ? "denied" : draft.outcome,
  };
}

/** Gives the event its time, which is never before the session's last event: replay orders by time, and a clock can step back. */
export function inSessionOrder(store: Store, arrival: Arrival, wanted: number): Arrival {
  const time = Math.max(wanted, store.log.latestLive(arrival.draft)?.time ?? 0);
  const clockLag = Math.floor((time - wanted) / 1000);
  const facts = clockLag > 0 ? { ...arrival.draft.facts, clockLag } : arrival.draft.facts;
  return { ...arrival, draft: { ...arrival.draft, time, facts } };
}

function appendAlsoEnded(store: Store, arrival: Arrival, time: number): void {
  for (const draft of arrival.alsoEnded) {
    const call = findCall(store.log, { draft, hasInput: false });
    if (!call || call.given?.blocked || liveResultOf(store.log, call.seq)) continue;
    // A call that the person allows reports a result of its own. Without one, nobody answered the question.
    const wasAsked = call.given?.answer === "ask" || store.log.about(call.seq, "permission").length > 0;
    const outcome = wasAsked && draft.outcome === "unknown" ? "denied" : draft.outcome;
    store.append({ ...draft, time, outcome, about: call.seq });
  }
}

/** Once a turn is over, a call that hindcast asked about and that has no result is known not to have run. */
export function appendUnanswered(store: Store, draft: EventDraft): void {
  const { time, source, mode, agent, session, kind } = draft;
  if (kind !== "prompt" && kind !== "turn-end" && kind !== "session-end") return;
  for (const { seq, callId, given, subagent } of store.log.latestCalls(draft, OPEN_QUESTIONS).toReversed()) {
    // A subagent may work on in the background.
    const isOpen =
      given?.answer === "ask" && !given.blocked && (subagent === undefined || kind === "session-end");
    if (!isOpen || store.log.about(seq, "result").length > 0) continue;
    const result = { kind: "result", callId, about: seq, outcome: "denied", facts: {}, payload: {} } as const;
    store.append({ time, source, mode, agent, session, subagent, ...result });
  }
}

/** For an arrival that `findRecorded` does not know, with its time settled. */
export function appendArrival(store: Store, { arrival, judged }: Submission): Event | Header {
  const draft = linked(store, arrival);
  const { kind, outcome } = arrival.draft;
  const recorded =
    (draft.outcome === outcome ? undefined : findRecorded(store, { ...draft, kind })) ??
    (draft.kind === kind ? undefined : findRecorded(store, draft));
  if (recorded) return recorded;
  if (!judged) {
    appendAlsoEnded(store, arrival, draft.time);
    return store.append(draft);
  }
  const { reason, grounds, ...ruling } = judged.ruling;
  if (ruling.pausedUntil !== undefined) ensurePauseEvent(store, ruling.pausedUntil, draft.mode);
  const given = { ...ruling, rules: recordRules(store, judged.rules, draft.mode) };
  return store.append({ ...draft, given, facts: { ...draft.facts, reason, grounds } }, arrival.actions);
}

/** Some agents tell of a turn's end twice: when it can still be sent back, and when it is final. */
export function withoutSecondTurnEnd(store: Store, arrival: Arrival): Arrival {
  const { draft } = arrival;
  if (!isFinalTurnEnd(draft)) return arrival;
  const move = store.log.latestMove(draft);
  const isSecond = move?.kind === "turn-end" && move.delivery !== draft.delivery;
  return isSecond ? { ...arrival, draft: { ...draft, kind: "other" } } : arrival;
}

/** An agent without start and prompt hooks has begun a turn when it calls a tool after its last one ended. */
export function appendMissingStart(store: Store, draft: EventDraft): void {
  const last = store.log.latestLive(draft);
  const move = store.log.latestMove(draft);
  const { time, source, mode, agent, session } = draft;
  const common = {
    time: Math.max(time, last?.time ?? 0),
    source,
    mode,
    agent,
    session,
    facts: { cwd: draft.facts.cwd },
    payload: {},
  };
  if (!last) store.append({ ...common, kind: "session-start", inputKey: "session-start" });
  if (!move || (move.kind === "turn-end" && !move.given?.blocked))
    store.append({ ...common, kind: "prompt" });
}
