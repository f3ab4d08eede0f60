// What a fold adds up. One `Totals` serves all histories of a replay; the rules' state is never in it.
import type { Tokens } from "../event/event.schema.ts";
import type { History } from "../event/history.ts";
import type { JudgedStep, ResultStep, Session } from "../event/step.ts";
import type { Firing } from "../event/verdict.ts";
import type { Judgement } from "../event/vocabulary.ts";
import type { Rule } from "../rules/compile.ts";
import { dayOf, startOfDay } from "../base/calendar.ts";
import { FATES, type Fate } from "./fate.ts";
import { entryOf } from "../base/collections.ts";
import { Latest } from "../base/latest.ts";

export type TokenCounts = { -readonly [Kind in keyof Tokens]: number };

/** A step that may become an example. Holding the step itself would keep its whole block in memory. */
export interface Sighting {
  readonly history: History;
  readonly seq: number;
  readonly time: number;
}

export interface JudgedSighting extends Sighting {
  /** The same for two steps of which one would do as an example. */
  readonly likeness: string;
}

export function sightingOf(history: History, step: JudgedStep): JudgedSighting {
  const likeness = step.kind === "call" ? step.inputKey : step.session.key;
  return { history, seq: step.seq, time: step.time, likeness };
}

export interface ChangeSighting extends JudgedSighting {
  readonly rules: readonly string[];
  readonly actionIndex: number | undefined;
}

export interface RejectionSighting extends Sighting {
  readonly result: ResultStep;
}

export interface IncidentSighting extends JudgedSighting {
  readonly firing: Firing;
  readonly firstInSession: boolean;
  retries: number;
  label: Judgement | undefined;
  /** The fate and the result of the incident's first call. */
  fate: Fate | undefined;
  result: ResultStep | undefined;
}

export function noTokens(): TokenCounts {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
}

export function addTokens(sum: TokenCounts, tokens: Tokens): void {
  sum.input += tokens.input;
  sum.output += tokens.output;
  sum.cacheRead += tokens.cacheRead;
  sum.cacheWrite += tokens.cacheWrite;
}

/** The calls of one tool, day, session or agent. */
export class CallCounts {
  calls = 0;
  refused = 0;
  blocked = 0;
  undecided = 0;

  add(other: CallCounts): void {
    this.calls += other.calls;
    this.refused += other.refused;
    this.blocked += other.blocked;
    this.undecided += other.undecided;
  }
}

export class SessionTally {
  readonly session: Session;
  readonly project: string;
  readonly counts = new CallCounts();
  readonly tokens = noTokens();
  firstTime = Infinity;
  lastTime = -Infinity;
  sentBack = 0;

  constructor(session: Session, project: string) {
    this.session = session;
    this.project = project;
  }

  /** Whether the session counts as evidence. One without calls gave no rule a chance to fire. */
  get isActive(): boolean {
    return this.counts.calls > 0 || this.sentBack > 0;
  }
}

/** What is counted both for each rule and for all of them. */
export class RefusalCounts {
  refused = 0;
  sentBack = 0;
  undecided = 0;
  incidents = 0;
  firstRefusals = 0;
  newlyRefused = 0;
  readonly fates = Object.fromEntries(FATES.map((fate) => [fate, 0])) as Record<Fate, number>;
}

export class RuleTally extends RefusalCounts {
  readonly rule: Rule;
  readonly examples: Latest<IncidentSighting>;
  readonly undecidedExamples: Latest<JudgedSighting>;
  about = 0;
  ofCalls = 0;
  ofSessions = 0;
  sessions = 0;
  /** Sessions with an incident that is not confirmed. */
  doubtfulSessions = 0;
  /** Sessions in which it was undecided and never fired. */
  undecidedSessions = 0;
  right = 0;
  wrong = 0;
  /** Of `right`, those on which this rule fired when they were labelled. Only these vouch for it. */
  vouched = 0;
  /** Labelled right, or unlabelled and rejected by the person. */
  confirmedIncidents = 0;
  approvedIncidents = 0;

  constructor(rule: Rule, capacity: number) {
    super();
    this.rule = rule;
    this.examples = new Latest(capacity);
    this.undecidedExamples = new Latest(capacity);
  }
}

const newCallCounts = (): CallCounts => new CallCounts();

export class Totals extends RefusalCounts {
  readonly rules = new Map<string, RuleTally>();
  readonly tools = new Map<string, CallCounts>();
  readonly days = new Map<string, CallCounts>();
  readonly models = new Map<string | undefined, TokenCounts>();
  readonly sessions: SessionTally[] = [];
  readonly retries = { total: 0, afterBlock: 0, unchanged: 0 };
  readonly labels = { right: 0, wrong: 0 };
  readonly newlyRefusedCalls: Latest<ChangeSighting>;
  readonly newlyAllowedCalls: Latest<ChangeSighting>;
  readonly lostRight: Latest<ChangeSighting>;
  readonly keptWrong: Latest<ChangeSighting>;
  readonly uncaughtRejections: Latest<RejectionSighting>;
  turnEnds = 0;
  /** The ids of the baselines' rules that fired at all. */
  readonly firedInBaseline = new Set<string>();
  weakened = 0;
  noLongerSentBack = 0;
  newlySentBack = 0;
  blockedByEarlierRules = 0;
  readonly #capacity: number;
  #day = { start: 0, end: 0, counts: new CallCounts() };

  /** `capacity` bounds each list of steps that may become examples. */
  constructor(capacity: number) {
    super();
    this.#capacity = capacity;
    this.newlyRefusedCalls = new Latest(capacity);
    this.newlyAllowedCalls = new Latest(capacity);
    this.lostRight = new Latest(capacity);
    this.keptWrong = new Latest(capacity);
    this.uncaughtRejections = new Latest(capacity);
  }

  /** Rules of several projects that share an id are summed. */
  ofRule(rule: Rule): RuleTally {
    return entryOf(this.rules, rule.id, () => new RuleTally(rule, this.#capacity));
  }

  ofTool(tool: string): CallCounts {
    return entryOf(this.tools, tool, newCallCounts);
  }

  /** Steps come nearly in time order, so the calendar is consulted about once a day. */
  ofDay(time: number): CallCounts {
    if (time < this.#day.start || time >= this.#day.end) {
      const counts = entryOf(this.days, dayOf(time), newCallCounts);
      this.#day = { start: startOfDay(time), end: startOfDay(time, 1), counts };
    }
    return this.#day.counts;
  }
}
