import type { Filter } from "./filter.ts";
import type { RuleSet } from "../rules/compile.ts";
import { describeRule } from "../rules/describe.ts";
import { breakdownsOf } from "./breakdowns.ts";
import { callExamples, changeExamples, incidentExamples, rejectionExamples } from "./examples.ts";
import { HistoryFold, type ReplaySubject } from "./history-fold.ts";
import { shareOf, wilsonInterval } from "./interval.ts";
import { recommend } from "./recommend.ts";
import type { ReplayResult, RuleResult } from "./replay.schema.ts";
import type { ReportResult } from "./report.schema.ts";
import { Ledger, type RefusalCounts, type RuleTally } from "./tallies.ts";

export type { ReplaySubject };

export interface ExampleOptions {
  /** The length of each list of examples. `Infinity` gives every incident; 0 reads no payload at all. */
  readonly examples?: number | undefined;
  /** Leaves out of the examples those incidents that have a label. */
  readonly unlabelledOnly?: boolean | undefined;
  /** Rules to list even if no history has them. */
  readonly listed?: RuleSet | undefined;
}

const DEFAULT_EXAMPLES = 3;
/** More steps are kept than shown, so that there are varied ones to choose from. */
const KEPT_PER_EXAMPLE = 8;

type SharedKey = Exclude<
  keyof RuleResult & keyof ReplayResult,
  "sessions" | "labels" | "rate" | "interruption"
>;

function refusalFigures(counts: RefusalCounts): Pick<RuleResult, SharedKey> {
  const { refused, sentBack, undecided, newlyRefused, incidents, firstRefusals, fates } = counts;
  return {
    refused,
    sentBack,
    undecided,
    newlyRefused,
    incidents,
    blocked: fates.blocked,
    observed: refused - fates.blocked,
    firstRefusals,
    laterRefusals: refused - firstRefusals,
    fates,
  };
}

function ruleResult(tally: RuleTally, limit: number): RuleResult {
  const { rule, refused, about, sessions, ofCalls, ofSessions, right, wrong } = tally;
  return {
    id: rule.id,
    action: rule.action,
    mode: rule.mode,
    why: rule.why ?? describeRule(rule.definition),
    builtIn: rule.scope === "built-in",
    ...refusalFigures(tally),
    sessions,
    ofCalls,
    ofSessions,
    about,
    rate: shareOf(refused, ofCalls),
    aboutRate: shareOf(refused, about),
    interruption: wilsonInterval(sessions, ofSessions),
    labels: { right, wrong, unlabelled: tally.incidents - right - wrong },
    recommendation: recommend(tally),
    examples: incidentExamples(tally.examples, limit),
    undecidedExamples: callExamples(tally.undecidedExamples, limit),
  };
}

type HeadlineKey =
  "calls" | "sessions" | "rate" | "interruptedSessions" | "interruption" | "firstTime" | "lastTime";

function headline(ledger: Ledger): Pick<ReplayResult, SharedKey | HeadlineKey> {
  const active = ledger.sessions.filter((session) => session.isActive);
  const calls = active.reduce((sum, session) => sum + session.counts.calls, 0);
  const interrupted = active.filter((session) => session.counts.refused + session.sentBack > 0).length;
  const isEmpty = active.length === 0;
  return {
    calls,
    sessions: active.length,
    ...refusalFigures(ledger),
    rate: shareOf(ledger.refused, calls),
    interruptedSessions: interrupted,
    interruption: wilsonInterval(interrupted, active.length),
    firstTime: isEmpty ? null : active.reduce((time, session) => Math.min(time, session.firstTime), Infinity),
    lastTime: isEmpty ? null : active.reduce((time, session) => Math.max(time, session.lastTime), -Infinity),
  };
}

function fold(
  subjects: readonly ReplaySubject[],
  filter: Filter,
  { examples: limit = DEFAULT_EXAMPLES, unlabelledOnly = false, listed }: ExampleOptions,
): { ledger: Ledger; result: ReplayResult } {
  const ledger = new Ledger(limit * KEPT_PER_EXAMPLE);
  for (const rule of listed?.rules ?? []) ledger.ofRule(rule);
  const projects = subjects.map((subject) =>
    new HistoryFold(subject, filter, { ledger, unlabelledOnly }).run(),
  );
  const { uncaughtRejections, lostRight, keptWrong } = ledger;
  const result: ReplayResult = {
    ...headline(ledger),
    turnEnds: ledger.turnEnds,
    compared: subjects.some((subject) => subject.baseline),
    newlyAllowed: ledger.newlyAllowedCalls.count,
    newlySentBack: ledger.newlySentBack,
    newlyRefusedExamples: changeExamples(ledger.newlyRefusedCalls, limit),
    newlyAllowedExamples: changeExamples(ledger.newlyAllowedCalls, limit),
    projects,
    rules: [...ledger.rules.values()].map((tally) => ruleResult(tally, limit)),
    rejections: {
      total: ledger.fates.rejected + uncaughtRejections.count,
      uncaught: uncaughtRejections.count,
      examples: rejectionExamples(uncaughtRejections, limit),
    },
    labels: {
      ...ledger.labels,
      lostRight: lostRight.count,
      keptWrong: keptWrong.count,
      lostRightExamples: changeExamples(lostRight, limit),
      keptWrongExamples: changeExamples(keptWrong, limit),
    },
  };
  return { ledger, result };
}

/** What the rules would have refused. Each history has a state of its own, and the counts are summed. */
export function replay(
  subjects: readonly ReplaySubject[],
  filter: Filter,
  options: ExampleOptions = {},
): ReplayResult {
  return fold(subjects, filter, options).result;
}

/** A replay, with its breakdowns. */
export function report(
  subjects: readonly ReplaySubject[],
  filter: Filter,
  options: ExampleOptions = {},
): ReportResult {
  const { ledger, result } = fold(subjects, filter, options);
  return { ...result, ...breakdownsOf(ledger) };
}
