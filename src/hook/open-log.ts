// A project's log while it can be written: a delivery is judged and appended under one lock.
import type { Action } from "../event/action.ts";
import { messageOf } from "../base/errors.ts";
import type { Header } from "../log/rows.ts";
import { agentOf } from "../step/reading.ts";
import { stepsOfEvent } from "../step/steps.ts";
import { openApprovalFor } from "../store/notes.ts";
import { Store } from "../store/store.ts";
import {
  appendArrival,
  appendMissingStart,
  atTime,
  drainSpool,
  timeFor,
  withoutSecondTurnEnd,
} from "../store/live/append.ts";
import type { Arrival } from "../store/live/arrival.ts";
import { failSafe, isJudged, judge, judgedStepIn, type Ruling } from "../store/live/judge.ts";
import { LiveState } from "../store/live/live-state.ts";
import { findRecorded } from "../store/live/pairing.ts";
import { recordRules, type RulesInForce } from "../store/live/rules-in-force.ts";
import type { Spool } from "../store/live/spool.ts";

/** One wait for the write lock. Cline gives a hook three seconds in all. */
const LOCK_WAIT_MS = 250;
const LIVE_STATE = { firstSaveAfter: 1, saveEvery: 64, budgetMs: 4000 };

export interface Submission {
  readonly arrival: Arrival;
  readonly rules: RulesInForce;
  readonly actions: readonly Action[] | undefined;
}

export interface Recorded {
  /** Undefined where the event is not in the log yet. */
  readonly seq: number | undefined;
  /** On a call or a turn's end. */
  readonly ruling: Ruling | undefined;
  readonly isFirstResult?: boolean;
  /** It reached neither the log nor the spool. */
  readonly isLost?: boolean;
}

export class OpenLog {
  readonly store: Store;
  readonly #state: LiveState;
  readonly #spool: Spool;

  constructor(folder: string, spool: Spool) {
    this.store = Store.open(folder, LOCK_WAIT_MS);
    this.#state = new LiveState(this.store, LIVE_STATE);
    this.#spool = spool;
  }

  #judge({ arrival, rules, actions }: Submission): Ruling {
    const { store } = this;
    const { draft } = arrival;
    const seq = store.log.head().seq + 1;
    const findApproval = (): number | undefined => openApprovalFor(store.log, draft);
    try {
      const step = judgedStepIn(stepsOfEvent({ ...draft, seq, hash: "" }, actions));
      if (!step) throw new Error(`a ${draft.kind} cannot be judged`);
      return store.despiteCache(() => {
        const state = this.#state.before(seq, draft, rules);
        return judge({ arrival, step, rules: rules.ruleSet, state, lastStoredSeq: seq, findApproval });
      });
    } catch (error) {
      const ruling = failSafe({ ...draft, canAsk: arrival.canAsk, seq }, rules.ruleSet, messageOf(error));
      const approval = ruling.blocked ? findApproval() : undefined;
      return approval === undefined
        ? ruling
        : { answer: "pass", blocked: false, fired: [], unjudged: true, approval };
    }
  }

  #answerOf({ seq, given }: Header): Recorded {
    const reason = given && given.answer !== "pass" ? this.store.log.event(seq)?.facts.reason : undefined;
    return { seq, ruling: given && { ...given, reason } };
  }

  #append({ arrival: waited, rules, actions }: Submission): Recorded {
    const { store } = this;
    const delivered = withoutSecondTurnEnd(store, waited);
    const recorded = findRecorded(store, delivered.draft);
    if (recorded) return this.#answerOf(recorded);
    const arrival = atTime(delivered, timeFor(store, { ...waited.draft, time: Date.now() }));
    const { draft } = arrival;
    if (!isJudged(draft)) {
      const isFirstResult =
        draft.kind === "result" &&
        agentOf(draft).lacksPromptEvents === true &&
        !store.log.hasLive(draft, "result");
      return { seq: appendArrival(store, { arrival }).seq, ruling: undefined, isFirstResult };
    }
    // The rules go in first, since the refusal's message names the call's own `seq`.
    recordRules(store, rules, draft.mode);
    const ruling = this.#judge({ arrival, rules, actions });
    return { seq: appendArrival(store, { arrival, judged: { ruling, rules } }, actions).seq, ruling };
  }

  /** One transaction, and so one wait for the disk, however many there are. */
  commit(submissions: readonly Submission[]): Recorded[] {
    const { store } = this;
    store.refresh();
    drainSpool(store, this.#spool);
    return store.write(() =>
      submissions.map((submission) => {
        const { draft } = submission.arrival;
        if (isJudged(draft) && agentOf(draft).lacksPromptEvents) appendMissingStart(store, draft);
        return this.#append(submission);
      }),
    );
  }
}
