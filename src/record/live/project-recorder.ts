import type { Action } from "../../event/action.ts";
import { messageOf } from "../../event/errors.ts";
import type { Header } from "../../log/rows.ts";
import { isBusy } from "../../log/sqlite.ts";
import { agentOf } from "../../step/reading.ts";
import { stepsOfEvent } from "../../step/steps.ts";
import type { GapKind } from "../gaps.ts";
import { openApprovalFor } from "../notes.ts";
import { Store } from "../store.ts";
import {
  appendArrival,
  appendMissingStart,
  atTime,
  drainSpool,
  timeFor,
  withoutSecondTurnEnd,
} from "./append.ts";
import type { Arrival } from "./arrival.ts";
import { failSafe, isJudged, judge, judgedStepIn, type Ruling } from "./judge.ts";
import { LiveState } from "./live-state.ts";
import { withWitnessesQuoted } from "./message.ts";
import { findRecorded } from "./pairing.ts";
import { recordRules, type RulesInForce } from "./rules-in-force.ts";
import { Spool } from "./spool.ts";
import { findSpooled, judgeUnstored } from "./unstored.ts";

/** One wait for the write lock. Cline gives a hook three seconds in all. */
const LOCK_WAIT_MS = 250;
/** A lock whose holder commits nothing for this long is taken to be stuck. */
const STUCK_AFTER_MS = 1500;
/** While others do commit, the lock is only contended, and waiting keeps a `limit` exact. */
const LONGEST_WAIT_MS = 8000;
const LIVE_STATE = { saveEvery: 8, budgetMs: 4000 };
const MAX_SPOOLED_READ = 2000;

export interface Recorded {
  /** Undefined where the event is not in the log yet. */
  readonly seq: number | undefined;
  /** On a call or a turn's end. */
  readonly ruling: Ruling | undefined;
  readonly isFirstResult?: boolean;
  readonly gap?: GapKind | undefined;
}

/** Records deliveries in one project's log, and answers them whatever state that log is in. */
export class ProjectRecorder {
  /** Undefined where not even the project's folder could be made. */
  readonly #folder: string | undefined;
  readonly #spool: Spool | undefined;
  #open: { readonly store: Store; readonly state: LiveState } | undefined;

  constructor(folder: string | undefined) {
    this.#folder = folder;
    this.#spool = folder === undefined ? undefined : new Spool(folder);
  }

  #opened(folder: string): { readonly store: Store; readonly state: LiveState } {
    if (this.#open?.store.log.connection.isOrphaned) this.close();
    if (this.#open) return this.#open;
    const store = Store.open(folder, LOCK_WAIT_MS);
    this.#open = { store, state: new LiveState(store, LIVE_STATE) };
    return this.#open;
  }

  #judge(
    store: Store,
    state: LiveState,
    arrival: Arrival,
    rules: RulesInForce,
    actions?: readonly Action[],
  ): Ruling {
    const { draft } = arrival;
    const seq = store.log.head().seq + 1;
    try {
      const step = judgedStepIn(stepsOfEvent({ ...draft, seq, hash: "" }, actions));
      if (!step) throw new Error(`a ${draft.kind} cannot be judged`);
      return store.despiteCache(() =>
        judge({
          arrival,
          step,
          rules: rules.ruleSet,
          state: state.before(seq, draft, rules),
          lastStoredSeq: seq,
          findApproval: () => openApprovalFor(store.log, draft),
        }),
      );
    } catch (error) {
      return failSafe({ ...draft, canAsk: arrival.canAsk }, rules.ruleSet, messageOf(error));
    }
  }

  #answerOf(store: Store, { seq, given }: Header): Recorded {
    const reason = given && given.answer !== "pass" ? store.log.event(seq)?.facts.reason : undefined;
    return { seq, ruling: given && { ...given, reason } };
  }

  #commit(folder: string, waited: Arrival, rules: RulesInForce, actions?: readonly Action[]): Recorded {
    const { store, state } = this.#opened(folder);
    store.refresh();
    if (this.#spool) drainSpool(store, this.#spool);
    const { kind } = waited.draft;
    const { lacksPromptEvents } = agentOf(waited.draft);
    if (lacksPromptEvents && isJudged(waited.draft))
      store.write(() => appendMissingStart(store, waited.draft));
    return store.write(() => {
      const delivered = withoutSecondTurnEnd(store, waited);
      const recorded = findRecorded(store, delivered.draft);
      if (recorded) return this.#answerOf(store, recorded);
      const arrival = atTime(delivered, timeFor(store, { ...waited.draft, time: Date.now() }));
      if (!isJudged(arrival.draft)) {
        const isFirstResult =
          lacksPromptEvents === true && kind === "result" && !store.log.hasLive(arrival.draft, kind);
        return { seq: appendArrival(store, { arrival }).seq, ruling: undefined, isFirstResult };
      }
      // The rules go in first, since the refusal's message names the call's own `seq`.
      recordRules(store, rules, arrival.draft.mode);
      const ruling = this.#judge(store, state, arrival, rules, actions);
      const { seq } = appendArrival(store, { arrival, judged: { ruling, rules } }, actions);
      return { seq, ruling, gap: ruling.unjudged ? "unjudged" : undefined };
    });
  }

  #commitPatiently(
    folder: string,
    arrival: Arrival,
    rules: RulesInForce,
    actions?: readonly Action[],
  ): Recorded {
    const started = Date.now();
    let progress = { seq: -1, time: started };
    for (;;) {
      try {
        return this.#commit(folder, arrival, rules, actions);
      } catch (error) {
        if (!isBusy(error)) throw error;
        const now = Date.now();
        const seq = this.#open?.store.log.head().seq ?? -1;
        const hasMoved = seq !== progress.seq && progress.seq !== -1;
        progress = { seq, time: hasMoved ? now : progress.time };
        // Events in the spool say that an earlier hook has already waited in vain.
        const isStuck =
          now - progress.time > STUCK_AFTER_MS || (!hasMoved && (this.#spool?.names().length ?? 0) > 0);
        if (isStuck || now - started > LONGEST_WAIT_MS) throw error;
      }
    }
  }

  #judgeWithoutWriting(arrival: Arrival, rules: RulesInForce): Ruling {
    const names = this.#spool?.names(rules.ruleSet.projectStateKey === "" ? arrival.draft : undefined) ?? [];
    const waiting = this.#spool?.read(names.slice(-MAX_SPOOLED_READ)) ?? [];
    const earlier = findSpooled(waiting, arrival.draft)?.judged?.ruling;
    if (earlier) return earlier;
    try {
      if (this.#open) return judgeUnstored(this.#open.store, waiting, arrival, rules);
    } catch {
      // The log cannot be read either. The spool is all the history that there is.
    }
    const empty = Store.inMemory();
    try {
      return judgeUnstored(empty, waiting, arrival, rules);
    } finally {
      empty.close();
    }
  }

  #setAside(arrival: Arrival, rules: RulesInForce): Recorded {
    const ruling = isJudged(arrival.draft) ? this.#judgeWithoutWriting(arrival, rules) : undefined;
    // After a failed write the next delivery starts from what is really on disk.
    this.close();
    try {
      this.#spool?.add({
        arrival,
        judged: ruling && { ruling, rules: { key: rules.key, payload: rules.payload } },
      });
      return { seq: undefined, ruling, gap: this.#spool ? undefined : "lost" };
    } catch {
      return { seq: undefined, ruling, gap: "lost" };
    }
  }

  #quoted(recorded: Recorded): Recorded {
    const { ruling } = recorded;
    if (ruling?.reason === undefined) return recorded;
    const reason = withWitnessesQuoted(ruling.reason, (seq) =>
      this.#open?.store.projected(seq)?.steps.at(-1),
    );
    return { ...recorded, ruling: { ...ruling, reason } };
  }

  record(arrival: Arrival, rules: RulesInForce, actions?: readonly Action[]): Recorded {
    try {
      if (this.#folder !== undefined)
        return this.#quoted(this.#commitPatiently(this.#folder, arrival, rules, actions));
    } catch (error) {
      if (process.env.HINDCAST_DEBUG) console.error(error);
    }
    return this.#setAside(arrival, rules);
  }

  /** Work that can wait until the answer has gone out. */
  tidy(): void {
    try {
      this.#open?.store.projectWhenDue();
    } catch {
      // The next reader packs what is left.
    }
  }

  close(): void {
    this.#open?.store.close();
    this.#open = undefined;
  }
}
