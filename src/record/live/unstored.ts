// Judges while the log cannot be written: from as much of it as can be read, and from the spool.
import { advance } from "../../engine/engine.ts";
import type { Event, EventDraft } from "../../event/event.schema.ts";
import { stepsOfEvent } from "../../step/steps.ts";
import { openApprovalFor } from "../notes.ts";
import type { Store } from "../store.ts";
import type { Arrival } from "./arrival.ts";
import { judge, judgedStepIn, type Ruling } from "./judge.ts";
import { LiveState } from "./live-state.ts";
import { findCall } from "./pairing.ts";
import type { RulesInForce } from "./rules-in-force.ts";
import type { Spooled } from "./spool.ts";

const BUDGET_MS = 2000;

function isSameCall(a: EventDraft, b: EventDraft): boolean {
  const isSameSession = a.agent === b.agent && a.session === b.session;
  return isSameSession && a.callId === b.callId && (a.callId !== undefined || a.inputKey === b.inputKey);
}

/** The spooled delivery that this one repeats. */
export function findSpooled(waiting: readonly Spooled[], draft: EventDraft): Spooled | undefined {
  return waiting.find(({ arrival: { draft: other } }) => {
    const hasSameId = draft.callId !== undefined && isSameCall(draft, other);
    return (
      other.kind === draft.kind &&
      other.inputKey === draft.inputKey &&
      (hasSameId || other.delivery === draft.delivery)
    );
  });
}

/** The waiting events as they will stand in the log, near enough for the engine. */
function asEvents(store: Store, waiting: readonly Spooled[]): Event[] {
  const events: Event[] = [];
  const open: Event[] = [];
  let seq = store.log.head().seq;
  for (const { arrival, judged } of waiting) {
    for (const draft of [...arrival.alsoEnded, arrival.draft]) {
      const place = draft.kind === "result" ? open.findLastIndex((call) => isSameCall(call, draft)) : -1;
      const spooledCall = place < 0 ? undefined : open.splice(place, 1)[0];
      const call =
        spooledCall ??
        (draft.kind === "result" ? findCall(store.log, { draft, hasInput: arrival.hasInput }) : undefined);
      const event = {
        ...draft,
        seq: ++seq,
        hash: "",
        about: call?.seq,
        given: judged && { ...judged.ruling, rules: 0 },
      };
      if (event.kind === "call") open.push(event);
      events.push(event);
    }
  }
  return events;
}

export function judgeUnstored(
  store: Store,
  waiting: readonly Spooled[],
  arrival: Arrival,
  rules: RulesInForce,
): Ruling {
  const { draft } = arrival;
  const events = asEvents(store, waiting);
  const firstFree = store.log.head().seq + 1;
  const state = new LiveState(store, { saveEvery: Infinity, budgetMs: BUDGET_MS }).before(
    firstFree,
    draft,
    rules,
  );
  for (const step of events.flatMap((event) => stepsOfEvent(event))) advance(rules.ruleSet, state, step);
  const step = judgedStepIn(stepsOfEvent({ ...draft, seq: firstFree + events.length, hash: "" }));
  if (!step) throw new Error(`a ${draft.kind} cannot be judged`);
  const approval = openApprovalFor(store.log, draft);
  return judge({
    arrival,
    step,
    rules: rules.ruleSet,
    state,
    lastStoredSeq: firstFree - 1,
    findApproval: () => (events.some(({ given }) => given?.approval === approval) ? undefined : approval),
  });
}
