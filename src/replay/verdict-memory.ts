// Remembers what each rule said of one history, so that a replay of edited rules judges only those that changed.
import { entryOf } from "../base/collections.ts";
import type { History } from "../event/history.ts";
import { sessionOf, type Session } from "../event/step.ts";
import type { Firing, Verdict } from "../event/verdict.ts";
import type { Rule, RuleSet } from "../rules/compile.ts";
import { play, type SessionListener, type Subject } from "./loop.ts";

/** What one rule said, by `seq`: how it fired, or undefined where it was undecided. Passes are left out. */
type Sayings = Map<number, Firing | undefined>;

/** A rule set, with the key under which each rule's sayings are kept. */
interface KeyedRules {
  readonly ruleSet: RuleSet;
  readonly keys: ReadonlyMap<Rule, string>;
}

export interface RunOptions {
  /** The listeners cover every session, so what is judged is worth keeping. */
  readonly isWhole: boolean;
  /** Is called every so often, and may throw to end the run. */
  checkpoint(): void;
}

/** A verdict here has no meaningful answer. A replay counts firings, whatever the mode. */
const PASS: Verdict = { answer: "pass", fired: [], undecided: [] };
const STEPS_BETWEEN_CHECKPOINTS = 2048;
/** Past this many new events, it is quicker to start afresh than to see which sessions they belong to. */
const MOST_NEWS = 5000;

function judgesTurnEnds(ruleSet: RuleSet, rule: Rule): boolean {
  return ruleSet.finals.some((clause) => clause.rule === rule);
}

/**
 * Rules judge apart from each other, but for two cases, which their keys cover. The guard applies only while
 * another rule is enforced, and no turn's end is sent back while a rule has stopped the session.
 */
function keyed(ruleSet: RuleSet): KeyedRules {
  const keyOf = (rule: Rule): string =>
    [
      ruleSet.identityOf(rule),
      rule.guardsOthers && JSON.stringify(ruleSet.enforcesAny),
      judgesTurnEnds(ruleSet, rule) && ruleSet.stops.map(ruleSet.identityOf),
    ].join();
  return { ruleSet, keys: new Map(ruleSet.rules.map((rule) => [rule, keyOf(rule)])) };
}

/** The wanted rules as a set of their own, with the rules that their verdicts depend on. */
function apart(ruleSet: RuleSet, isWanted: (rule: Rule) => boolean): RuleSet {
  const needsStops = ruleSet.finals.some(({ rule }) => isWanted(rule));
  const part = ruleSet.only((rule) => isWanted(rule) || (needsStops && rule.action === "stop"));
  return { ...part, enforcesAny: ruleSet.enforcesAny };
}

function isSilent({ fired, undecided }: Verdict): boolean {
  return fired.length === 0 && undecided.length === 0;
}

function note(sayingsById: ReadonlyMap<string, Sayings>, seq: number, verdict: Verdict): void {
  for (const firing of verdict.fired) sayingsById.get(firing.rule)?.set(seq, firing);
  for (const id of verdict.undecided) sayingsById.get(id)?.set(seq, undefined);
}

/** One rule set during one run: the rules that are judged now, and what the others said before. */
class SplitRules {
  readonly judged: RuleSet;
  /** By id: what the judged rules have said in this run. */
  readonly news: ReadonlyMap<string, Sayings>;
  readonly #recalled = new Map<number, { answer: "pass"; fired: Firing[]; undecided: string[] }>();
  readonly #places: ReadonlyMap<string, number>;

  constructor({ ruleSet, keys }: KeyedRules, memory: ReadonlyMap<string, Sayings>) {
    const sayingsOf = (rule: Rule): Sayings | undefined => memory.get(keys.get(rule) ?? "");
    this.judged = apart(ruleSet, (rule) => !sayingsOf(rule));
    this.news = new Map(this.judged.rules.map(({ id }) => [id, new Map()]));
    this.#places = new Map(ruleSet.rules.map(({ id, index }) => [id, index]));
    for (const rule of ruleSet.rules.filter(({ id }) => !this.news.has(id))) {
      sayingsOf(rule)?.forEach((firing, seq) => {
        const verdict = entryOf(this.#recalled, seq, () => ({
          answer: "pass" as const,
          fired: [],
          undecided: [],
        }));
        if (firing) verdict.fired.push(firing);
        else verdict.undecided.push(rule.id);
      });
    }
  }

  /** The verdict of all the rules, given that of the judged ones. */
  whole(seq: number, judged: Verdict = PASS): Verdict {
    const recalled = this.#recalled.get(seq);
    if (isSilent(judged)) return recalled ?? PASS;
    note(this.news, seq, judged);
    if (!recalled) return judged;
    const placeOf = ({ rule }: Firing): number => this.#places.get(rule) ?? 0;
    const fired = [...recalled.fired, ...judged.fired].sort((a, b) => placeOf(a) - placeOf(b));
    return { ...PASS, fired, undecided: [...recalled.undecided, ...judged.undecided] };
  }
}

export class VerdictMemory {
  readonly #sayings = new Map<string, Sayings>();
  /** The newest event that the sayings take in. */
  #head: { readonly seq: number; readonly hash: string | undefined } = { seq: 0, hash: undefined };

  /** As `play`, but that listeners are not told `before` a step. */
  play(subject: Subject, listeners: readonly SessionListener[], { isWhole, checkpoint }: RunOptions): void {
    const tried = keyed(subject.rules);
    const baseline = keyed(subject.baseline ?? subject.rules);
    this.#keepOnly([tried, baseline]);
    this.#catchUp(subject, [tried, baseline]);
    // The baseline is learnt in a pass that no keystroke ends, since every later run needs it.
    if (isWhole) this.#learn(subject, baseline);

    const now = new SplitRules(tried, this.#sayings);
    const before = new SplitRules(baseline, this.#sayings);
    let steps = 0;
    const relayed = listeners.map((listener): SessionListener => ({
      session: listener.session,
      ended: () => listener.ended?.(),
      judged(step, verdict, baselineVerdict) {
        if (++steps % STEPS_BETWEEN_CHECKPOINTS === 0) checkpoint();
        if (!verdict) return listener.judged?.(step, undefined, undefined);
        const whole = now.whole(step.seq, verdict);
        listener.judged?.(step, whole, subject.baseline && before.whole(step.seq, baselineVerdict));
      },
    }));
    const unknownBaseline = before.judged.rules.length > 0 ? before.judged : undefined;
    play({ ...subject, rules: now.judged, baseline: unknownBaseline }, relayed);
    if (isWhole) this.#keep(tried, now.news);
  }

  #keepOnly(sets: readonly KeyedRules[]): void {
    const wanted = new Set(sets.flatMap(({ keys }) => [...keys.values()]));
    for (const key of this.#sayings.keys()) if (!wanted.has(key)) this.#sayings.delete(key);
  }

  #keep({ keys }: KeyedRules, sayingsById: ReadonlyMap<string, Sayings>): void {
    for (const [{ id }, key] of keys) {
      const sayings = sayingsById.get(id);
      if (sayings) this.#sayings.set(key, sayings);
    }
  }

  /** Judges these sessions by some of the rules, and puts what they say in place of what they said. */
  #judge(
    subject: Subject,
    set: KeyedRules,
    sessions: readonly Session[],
    wanted: readonly Rule[],
    isAgain: boolean,
  ): void {
    if (wanted.length === 0) return;
    const sayingsById = new Map<string, Sayings>(
      wanted.map((rule) => [rule.id, this.#sayings.get(set.keys.get(rule) ?? "") ?? new Map()]),
    );
    const judged: SessionListener["judged"] = ({ seq }, verdict) => {
      if (!verdict) return;
      if (isAgain) for (const sayings of sayingsById.values()) sayings.delete(seq);
      note(sayingsById, seq, verdict);
    };
    const rules = apart(set.ruleSet, (rule) => wanted.includes(rule));
    play(
      { ...subject, rules, baseline: undefined },
      sessions.map((session) => ({ session, judged })),
    );
    this.#keep(set, sayingsById);
  }

  #rulesOf({ keys }: KeyedRules, areKnown: boolean): Rule[] {
    return [...keys].flatMap(([rule, key]) => (this.#sayings.has(key) === areKnown ? rule : []));
  }

  #learn(subject: Subject, set: KeyedRules): void {
    const unknown = this.#rulesOf(set, false);
    const sessions = unknown.length > 0 ? subject.history.sessions().map(({ session }) => session) : [];
    this.#judge(subject, set, sessions, unknown, false);
  }

  /** The sessions that have new events up to `lastSeq`. Undefined if more than those may have changed. */
  #grownSessions(history: History, lastSeq: number): Session[] | undefined {
    const { seq: known, hash } = this.#head;
    if (lastSeq - known > MOST_NEWS || history.event(known)?.hash !== hash) return undefined;
    const keys = new Set<string>();
    for (let seq = known + 1; seq <= lastSeq; seq++) {
      const event = history.event(seq);
      if (!event || event.kind === "erasure") return undefined;
      keys.add(sessionOf(event.agent, event.session).key);
    }
    return keys.size === 0
      ? []
      : history.sessions().flatMap(({ session }) => (keys.has(session.key) ? session : []));
  }

  #catchUp(subject: Subject, sets: readonly KeyedRules[]): void {
    const { history } = subject;
    const seq = history.lastSeq();
    const grown = this.#sayings.size > 0 ? this.#grownSessions(history, seq) : undefined;
    if (!grown) this.#sayings.clear();
    else if (grown.length > 0) {
      for (const set of sets) {
        // What a rule with `scope: project` says of one session may change with any other.
        for (const [rule, key] of set.keys) if (rule.isProjectWide) this.#sayings.delete(key);
        this.#judge(subject, set, grown, this.#rulesOf(set, true), true);
      }
    }
    this.#head = { seq, hash: history.event(seq)?.hash };
  }
}
