// Judges one delivery and appends it, while the log's write lock is held.
import type { Header } from "../log/rows.ts";
import { withStakes, type Arrival } from "../prepare/arrival.ts";
import { agentOf } from "../step/reading.ts";
import {
  appendArrival,
  appendMissingStart,
  appendUnanswered,
  inSessionOrder,
  withoutSecondTurnEnd,
} from "../store/live/append.ts";
import type { LiveState } from "../store/live/live-state.ts";
import { findRecorded } from "../store/live/pairing.ts";
import { recordRules } from "../store/live/rules-in-force.ts";
import { isJudged, type Ruling } from "../store/live/ruling.ts";
import type { Store } from "../store/store.ts";
import { judge } from "./judge.ts";
import type { Venue } from "./locate.ts";
import { withWitnessesQuoted } from "./wording.ts";

export interface Recorded {
  /** Undefined where the event is not in the log yet. */
  readonly seq?: number;
  /** On a call or a turn's end. */
  readonly ruling?: Ruling | undefined;
  /** An agent without start or prompt events is told of the rules at its first result. */
  readonly isFirstResult?: boolean;
  /** The event reached neither the log nor the spool. */
  readonly isLost?: boolean;
}

function rulingIn(store: Store, { seq, given }: Header): Ruling | undefined {
  if (!given || given.answer === "pass") return given;
  const { reason, grounds } = store.log.event(seq)?.facts ?? {};
  return { ...given, reason, grounds };
}

/** A delivery that the log holds already gets the answer that it got before. */
export function commit(
  waited: Arrival,
  venue: Venue,
  store: Store,
  state: LiveState,
  waitedMs: number,
): Recorded {
  const { rules } = venue;
  const { lacksPromptEvents = false } = agentOf(waited.draft);
  if (lacksPromptEvents && isJudged(waited.draft)) appendMissingStart(store, waited.draft);
  const weighed = withStakes(waited, () => store.latestSteps(waited.draft));
  const arrival = inSessionOrder(store, withoutSecondTurnEnd(store, weighed), Date.now());
  const { draft } = arrival;
  const answered = (seq: number, ruling: Ruling | undefined): Recorded => ({
    seq,
    ruling: ruling && withWitnessesQuoted(ruling, { ...draft, seq }, rules.ruleSet, store),
  });

  const earlier = findRecorded(store, draft);
  if (earlier) return answered(earlier.seq, rulingIn(store, earlier));
  appendUnanswered(store, draft);
  if (!isJudged(draft)) {
    const isFirstResult = lacksPromptEvents && draft.kind === "result" && !store.log.hasLive(draft, "result");
    return { seq: appendArrival(store, { arrival }).seq, isFirstResult };
  }
  // The rules go in first, since a refusal's message names the call's own `seq`.
  recordRules(store, rules, draft.mode);
  const seq = store.log.head().seq + 1;
  const ruling = judge(arrival, venue, { log: { store, state }, waiting: [], seq, waitedMs });
  return answered(appendArrival(store, { arrival, judged: { ruling, rules } }).seq, ruling);
}
