import { advance } from "../engine/engine.ts";
import { memoryState } from "../engine/state.ts";
import type { Filter } from "./filter.ts";
import type { History, Label } from "../event/history.ts";
import type { ResultStep, Session, Step } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import type { Rule, RuleSet } from "../rules/compile.ts";
import { callsIn, visitRelevantSteps } from "./relevant-steps.ts";
import type { ReplayResult } from "./replay.schema.ts";
import { SessionFold, type FoldContext } from "./session-fold.ts";
import {
  addTokens,
  CallCounts,
  SessionTally,
  sightingOf,
  type ChangeSighting,
  type JudgedStep,
  type RuleTally,
} from "./tallies.ts";

export interface ReplaySubject {
  readonly history: History;
  readonly rules: RuleSet;
  /** The rules that "newly" compares with. */
  readonly baseline?: RuleSet | undefined;
}

/** Runs the rules over one history, with a state of its own, and adds what they say to the ledger. */
export class HistoryFold {
  readonly #context: FoldContext;
  readonly #subject: ReplaySubject;
  readonly #filter: Filter;
  readonly #since: number;
  readonly #state = memoryState();
  readonly #baselineState = memoryState();
  readonly #labels: ReadonlyMap<number, Label>;
  readonly #tallies: readonly RuleTally[];
  readonly #remembersAcrossSessions: boolean;
  /** Only the sessions that are counted. */
  readonly #sessions = new Map<string, SessionFold>();
  #lastSession: Session | undefined;
  #lastFold: SessionFold | undefined;

  constructor(subject: ReplaySubject, filter: Filter, context: Omit<FoldContext, "history">) {
    const { history, rules, baseline } = subject;
    this.#context = { ...context, history };
    this.#subject = subject;
    this.#filter = filter;
    this.#since = filter.since ?? -Infinity;
    this.#labels = history.labels();
    this.#tallies = rules.rules.map((rule) => context.ledger.ofRule(rule));
    this.#remembersAcrossSessions = Boolean(rules.projectStateKey || baseline?.projectStateKey);
  }

  run(): ReplayResult["projects"][number] {
    const { history } = this.#subject;
    const all = history.sessions();
    const wanted = all.filter(
      ({ session, lastTime }) => lastTime >= this.#since && this.#filter.includes(session),
    );
    for (const { session } of wanted) {
      this.#sessions.set(
        session.key,
        new SessionFold(this.#context, new SessionTally(session, history.name)),
      );
    }
    visitRelevantSteps(history, { all, wanted }, this.#remembersAcrossSessions, {
      step: (step) => this.#visit(step),
      ended: ({ key }) => {
        this.#state.drop(key);
        this.#baselineState.drop(key);
        this.#sessions.get(key)?.close();
      },
    });
    const { calls, refused, sessions } = this.#close();
    return {
      name: history.name,
      stored: history.stored,
      calls,
      leftOut: callsIn(all) - calls,
      sessions,
      refused,
    };
  }

  #close(): { calls: number; refused: number; sessions: number } {
    const counts = new CallCounts();
    let sessions = 0;
    for (const fold of this.#sessions.values()) {
      fold.close();
      this.#context.ledger.sessions.push(fold.tally);
      counts.add(fold.tally.counts);
      if (fold.tally.isActive) sessions++;
    }
    for (const tally of this.#tallies) {
      tally.ofCalls += counts.calls;
      tally.ofSessions += sessions;
    }
    return { calls: counts.calls, refused: counts.refused, sessions };
  }

  readonly #onAbout = (rule: Rule): void => {
    const tally = this.#tallies[rule.index];
    if (tally) tally.about++;
  };

  #visit(step: Step): void {
    if (step.session !== this.#lastSession) {
      this.#lastSession = step.session;
      this.#lastFold = this.#sessions.get(step.session.key);
    }
    const session = this.#lastFold;
    if (!session && !this.#remembersAcrossSessions) return;

    const { rules, baseline } = this.#subject;
    const isCounted = session !== undefined && step.time >= this.#since;
    const verdict = advance(rules, this.#state, step, isCounted ? this.#onAbout : undefined);
    const before = baseline && advance(baseline, this.#baselineState, step);
    if (!session) return;
    if (step.kind === "call" || step.kind === "turn-end") {
      if (verdict && isCounted) this.#judged(session, step, verdict, before);
      else if (verdict) session.passOver(verdict);
    } else if (step.kind === "result") this.#finished(session, step, isCounted);
    else if (step.kind === "permission") session.asked(step.call);
    else if (step.kind === "prompt") session.prompts++;
    else if (isCounted) addTokens(session.tally.tokens, step.tokens);
  }

  #judged(session: SessionFold, step: JudgedStep, verdict: Verdict, before: Verdict | undefined): void {
    const label = this.#labels.size > 0 ? this.#labels.get(step.seq) : undefined;
    session.judged(step, verdict, label);
    if (label) this.#checkLabel(step, verdict, label);
    if (before && before.fired.length > 0 !== verdict.fired.length > 0) this.#changed(step, verdict, before);
  }

  #finished(session: SessionFold, step: ResultStep, isCounted: boolean): void {
    const { history, ledger } = this.#context;
    const wasRefused = session.finished(step);
    if (step.outcome === "rejected" && isCounted && !wasRefused) {
      ledger.uncaughtRejections.add({ history, seq: step.call, time: step.time, result: step });
    }
  }

  #change(step: JudgedStep, { fired }: Verdict): ChangeSighting {
    const rules = fired.map((firing) => firing.rule);
    return {
      ...sightingOf(this.#context.history, step),
      rules,
      actionIndex: fired[0]?.actionIndex,
    };
  }

  #checkLabel(step: JudgedStep, verdict: Verdict, { judgement, rules }: Label): void {
    const { ledger } = this.#context;
    const isRefused = verdict.fired.length > 0;
    // Nothing can be held against a rule on a call that it can no longer see.
    if (step.kind === "call" && step.erased) return;
    ledger.labels[judgement]++;
    if (judgement === "wrong" && isRefused) ledger.keptWrong.add(this.#change(step, verdict));
    if (judgement === "right" && !isRefused) ledger.lostRight.add({ ...this.#change(step, verdict), rules });
  }

  #changed(step: JudgedStep, verdict: Verdict, before: Verdict): void {
    const { ledger } = this.#context;
    if (step.kind === "turn-end") {
      if (verdict.fired.length > 0) ledger.newlySentBack++;
    } else if (verdict.fired.length === 0) {
      ledger.newlyAllowedCalls.add(this.#change(step, before));
    } else {
      ledger.newlyRefused++;
      ledger.newlyRefusedCalls.add(this.#change(step, verdict));
      for (const firing of verdict.fired) {
        const tally = ledger.rules.get(firing.rule);
        if (tally) tally.newlyRefused++;
      }
    }
  }
}
