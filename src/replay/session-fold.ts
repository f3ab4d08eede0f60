import { entryOf } from "../base/collections.ts";
import type { History, Label } from "../event/history.ts";
import type { CallStep, ResultStep } from "../event/step.ts";
import type { Firing, Verdict } from "../event/verdict.ts";
import { fateOf, type Fate } from "./fate.ts";
import { RuleInSession } from "./incidents.ts";
import {
  sightingOf,
  type CallCounts,
  type IncidentSighting,
  type JudgedStep,
  type Ledger,
  type RefusalCounts,
  type SessionTally,
} from "./tallies.ts";

export interface FoldContext {
  readonly history: History;
  readonly ledger: Ledger;
  /** Keeps only incidents without a label as examples. */
  readonly unlabelledOnly: boolean;
}

/** A refused call whose result has not come. */
interface Pending {
  readonly call: Parameters<typeof fateOf>[0];
  readonly rules: readonly RuleInSession[];
  /** For each of `rules`, the incident that this call opened. */
  readonly opened: readonly (IncidentSighting | undefined)[];
  wasAsked: boolean;
}

function countCall(counts: CallCounts, step: CallStep, verdict: Verdict, isUndecided: boolean): void {
  counts.calls++;
  if (isUndecided) counts.undecided++;
  if (verdict.fired.length === 0) return;
  counts.refused++;
  if (step.blocked) counts.blocked++;
}

/** Counts one session's verdicts. An ordinary call allocates nothing here. */
export class SessionFold {
  readonly tally: SessionTally;
  prompts = 0;
  calls = 0;
  readonly #context: FoldContext;
  #hasRefusal = false;
  #rules: Map<string, RuleInSession> | undefined;
  #pending: Map<number, Pending> | undefined;

  constructor(context: FoldContext, tally: SessionTally) {
    this.#context = context;
    this.tally = tally;
  }

  /** A step before `--since` is not counted, but a refusal of it still is the session's first. */
  passOver(verdict: Verdict): void {
    this.#hasRefusal ||= verdict.fired.length > 0;
  }

  judged(step: JudgedStep, verdict: Verdict, label: Label | undefined): void {
    const { ledger } = this.#context;
    if (step.time < this.tally.firstTime) this.tally.firstTime = step.time;
    if (step.time > this.tally.lastTime) this.tally.lastTime = step.time;
    if (step.kind === "call") {
      this.calls++;
      const isUndecided = verdict.undecided.length > 0 && this.#undecided(step, verdict);
      countCall(this.tally.counts, step, verdict, isUndecided);
      countCall(ledger.ofTool(step.tool), step, verdict, isUndecided);
      countCall(ledger.ofDay(step.time), step, verdict, isUndecided);
      if (step.blocked && verdict.fired.length === 0) ledger.blockedByEarlierRules++;
    } else {
      ledger.turnEnds++;
      if (verdict.fired.length > 0) this.tally.sentBack++;
    }
    if (verdict.fired.length > 0) this.#refused(step, verdict, label);
  }

  asked(call: number): void {
    const pending = this.#pending?.get(call);
    if (pending) pending.wasAsked = true;
  }

  /** Returns whether a rule had refused the call. */
  finished(result: ResultStep): boolean {
    const pending = this.#pending?.get(result.call);
    if (!pending) return false;
    this.#pending?.delete(result.call);
    this.#settle(pending, result);
    return true;
  }

  /** Once it has no more steps. Closing twice does no harm. */
  close(): void {
    for (const pending of this.#pending?.values() ?? []) this.#settle(pending, undefined);
    for (const rule of this.#rules?.values() ?? []) rule.close();
    this.#pending = undefined;
    this.#rules = undefined;
  }

  #rule(id: string): RuleInSession {
    return entryOf((this.#rules ??= new Map()), id, () => {
      const tally = this.#context.ledger.rules.get(id);
      if (!tally) throw new Error(`The verdict names the unknown rule ${id}.`);
      return new RuleInSession(tally);
    });
  }

  /** Returns whether it counts in the totals, which are about the chosen rules and not about their guard. */
  #undecided(step: CallStep, verdict: Verdict): boolean {
    const { history, ledger } = this.#context;
    const sighting = sightingOf(history, step);
    let counts = false;
    for (const id of verdict.undecided) {
      const { tally } = this.#rule(id);
      tally.undecided++;
      tally.undecidedExamples.add(sighting);
      counts ||= !tally.rule.guardsOthers;
    }
    if (counts) ledger.undecided++;
    return counts;
  }

  #refused(step: JudgedStep, verdict: Verdict, label: Label | undefined): void {
    const { ledger } = this.#context;
    const rules = verdict.fired.map((firing) => this.#rule(firing.rule));
    if (!rules.every((rule) => rule.isRetry(step, this))) ledger.incidents++;
    else if (step.kind === "call") this.#countRetry(step, rules);
    this.#countRefusal(ledger, step);
    const opened = verdict.fired.map((firing) => this.#fired(step, firing, label));
    this.#hasRefusal = true;
    if (step.kind !== "call") return;

    // Only these flags are kept: a long history may hold many calls that never got a result.
    const { blocked, asked, approved, finishesAtOnce } = step;
    const pending = { call: { blocked, asked, approved, finishesAtOnce }, rules, opened, wasAsked: false };
    if (finishesAtOnce) this.#settle(pending, undefined);
    else (this.#pending ??= new Map()).set(step.seq, pending);
  }

  #countRetry(step: CallStep, rules: readonly RuleInSession[]): void {
    const { retries } = this.#context.ledger;
    retries.total++;
    if (rules.some((rule) => rule.wasBlocked)) retries.afterBlock++;
    if (rules.some((rule) => rule.wasBlocked && rule.isSameCall(step))) retries.unchanged++;
  }

  #countRefusal(counts: RefusalCounts, step: JudgedStep): void {
    if (step.kind === "turn-end") counts.sentBack++;
    else counts.refused++;
    if (step.kind === "call" && !this.#hasRefusal) counts.firstRefusals++;
  }

  /** Returns the incident, if this refusal opens one. */
  #fired(step: JudgedStep, firing: Firing, label: Label | undefined): IncidentSighting | undefined {
    const rule = this.#rule(firing.rule);
    const opened = rule.isRetry(step, this) ? undefined : this.#incident(step, firing);
    this.#countRefusal(rule.tally, step);
    rule.noteRefusal(step, this);
    if (opened) rule.open(opened);
    else if (rule.latest) rule.latest.retries++;
    // One wrong refusal among its retries makes the incident wrong.
    if (label && rule.latest && rule.latest.label !== "wrong")
      rule.update(rule.latest, { label: label.judgement });
    if (opened && label?.judgement === "right" && label.rules.includes(firing.rule)) rule.tally.vouched++;
    if (opened && !(label && this.#context.unlabelledOnly)) rule.tally.examples.add(opened);
    return opened;
  }

  #incident(step: JudgedStep, firing: Firing): IncidentSighting {
    return {
      ...sightingOf(this.#context.history, step),
      firing,
      firstInSession: !this.#hasRefusal,
      retries: 0,
      label: undefined,
      fate: undefined,
      result: undefined,
    };
  }

  #settle(pending: Pending, result: ResultStep | undefined): void {
    const fate: Fate = fateOf(pending.call, pending.wasAsked, result?.outcome);
    this.#context.ledger.fates[fate]++;
    pending.rules.forEach((rule, index) => {
      rule.tally.fates[fate]++;
      const incident = pending.opened[index];
      if (incident) rule.update(incident, { fate, result });
    });
  }
}
