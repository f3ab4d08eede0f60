// Limits well above ordinary use, which only a runaway session would reach.
import { sum } from "../base/collections.ts";
import { tokensSpent } from "../event/tokens.ts";
import type { CallStep } from "../event/step.ts";
import { count, number } from "../base/wording.ts";
import {
  listOf,
  type ClauseDefinition,
  type Limit,
  type Pattern,
  type RuleDefinition,
} from "../rules/rule-file.ts";
import { idFrom, quoted, type Candidate, type Merit, type Replayed } from "./candidate.ts";
import { commandsOf, namesOf, purposeOf } from "./command-names.ts";
import { mayHaveRun, type Sample, type SampledCall, type SampledSession } from "./sample.ts";
import { usageOf } from "./usage.ts";

const MIN_SESSIONS = 6;
const HEADROOM = 2;
/** A session whose peak is this many times the 90th percentile is a runaway, and does not raise the limit. */
const RUNAWAY = 3;
const MAX_INTERRUPTED_SHARE = 0.05;
/** Where ordinary use forces a limit this many times above the lowest, it protects little. */
const TOO_HIGH = 10;
const MAX_COMMANDS = 3;
const EDITING_TOOLS = ["Edit", "Write", "MultiEdit"];
const ROUND_FIGURES = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];

interface Gauge {
  readonly id: string;
  /** The unit, in the plural, and where it is counted. */
  readonly measures: string;
  readonly match: Pattern;
  readonly unit: "calls" | "tokens";
  readonly window: Omit<Limit, "calls" | "tokens">;
  /** A lower limit than this would be in the way of the first big task. */
  readonly lowest: number;
  readonly worth: number;
  /** The most that the limit would have counted at one time. */
  peakIn(session: SampledSession): number;
}

function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

/** `limit` counts each command of a line. */
function commandCount({ actions }: CallStep): number {
  return actions.length === 1 ? 1 : new Set(actions.map((action) => action.command?.index)).size;
}

/** The most runs of one command line with no edit between. Testing again after each edit is no loop. */
function mostRepeats(calls: readonly SampledCall[]): number {
  const repeats = new Map<string, number>();
  let most = 0;
  for (const { step } of calls.filter(mayHaveRun)) {
    if (EDITING_TOOLS.includes(step.tool)) repeats.clear();
    if (step.tool !== "Bash") continue;
    const runs = (repeats.get(step.inputKey) ?? 0) + 1;
    repeats.set(step.inputKey, runs);
    most = Math.max(most, runs);
  }
  return most;
}

function countIn(calls: readonly SampledCall[], countOf: (step: CallStep) => number): number {
  return sum(calls, (call) => (mayHaveRun(call) ? countOf(call.step) : 0));
}

const GAUGES: readonly Gauge[] = [
  {
    id: "no-command-loops",
    measures: "runs of the same command line with no edit or prompt in between",
    match: { tool: "Bash" },
    unit: "calls",
    window: { same: "input", scope: "turn", since: { tool: EDITING_TOOLS } },
    lowest: 8,
    worth: 0.6,
    peakIn: ({ turns }) => largest(turns.map(({ calls }) => mostRepeats(calls))),
  },
  {
    id: "calls-per-turn",
    measures: "calls and commands in one turn",
    match: { tool: "*" },
    unit: "calls",
    window: { scope: "turn" },
    lowest: 50,
    worth: 0.55,
    peakIn: ({ turns }) => largest(turns.map(({ calls }) => countIn(calls, commandCount))),
  },
  {
    id: "tokens-per-turn",
    measures: "tokens in one turn",
    match: { tool: "*" },
    unit: "tokens",
    window: { scope: "turn" },
    lowest: 200_000,
    worth: 0.45,
    peakIn: ({ turns }) =>
      largest(turns.map(({ spending }) => sum(spending, ({ tokens }) => tokensSpent(tokens)))),
  },
  {
    id: "subagents-per-turn",
    measures: "subagents in one turn",
    match: { tool: "Agent" },
    unit: "calls",
    window: { scope: "turn" },
    lowest: 6,
    worth: 0.52,
    peakIn: ({ turns }) =>
      largest(turns.map(({ calls }) => countIn(calls, ({ tool }) => Number(tool === "Agent")))),
  },
];

function shippingNames(step: CallStep): string[] {
  return commandsOf(step)
    .flatMap((command) => (command.readOnly ? [] : namesOf(command).slice(0, 2).slice(-1)))
    .filter((name) => purposeOf(name) === "ship" && !/^git (commit|merge|apply)/.test(name));
}

/** A limit for each much-used command that ships work, such as a deploy, since that is hard to undo. */
function shippingGauges(sample: Sample): Gauge[] {
  const usages = usageOf(sample.earlier, (call) => (mayHaveRun(call) ? shippingNames(call.step) : []));
  return usages.slice(0, MAX_COMMANDS).map(({ name }) => ({
    id: idFrom(name, "per-session"),
    measures: `runs of ${quoted(name)} in one session`,
    match: { run: name },
    unit: "calls",
    window: {},
    lowest: 3,
    worth: name === "git push" ? 0.4 : 0.58,
    peakIn: ({ calls }) =>
      countIn(calls, (step) => shippingNames(step).filter((other) => other === name).length),
  }));
}

function roundUp(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(
    ROUND_FIGURES.map((figure) => figure * magnitude).find((round) => round >= value) ?? value,
  );
}

function ordinaryPeak(gauge: Gauge, sessions: readonly SampledSession[]): number | undefined {
  const peaks = sessions.map(gauge.peakIn).filter((peak) => peak > 0);
  if (peaks.length < MIN_SESSIONS) return undefined;
  const high = peaks.sort((a, b) => a - b)[Math.floor(0.9 * (peaks.length - 1))] ?? 0;
  return peaks.findLast((peak) => peak <= Math.max(RUNAWAY * high, gauge.lowest));
}

function check(gauge: Gauge, peak: number, ceiling: number, { all, later }: Replayed): Merit | undefined {
  const isRare = ({ sessions, ofSessions }: typeof all): boolean =>
    sessions <= Math.max(1, MAX_INTERRUPTED_SHARE * ofSessions);
  if (!isRare(later) || !isRare(all)) return undefined;
  // A session far past the limit shows that the limit is needed. One just past it was probably a big task.
  const ofHits = all.sessions === 0 ? 0 : all.refused > ceiling ? 0.1 : -0.07;
  const reached = all.sessions === 0 ? "no session" : count(all.sessions, "session");
  return {
    worth: gauge.worth + ofHits - (ceiling > TOO_HIGH * gauge.lowest ? 0.1 : 0),
    summary: `Ordinary sessions reached ${number(peak)} at most, and ${reached} of ${number(all.ofSessions)} went past the limit.`,
  };
}

function ruleOf({ id, match, unit, window, measures }: Gauge, ceiling: number): RuleDefinition {
  return {
    id,
    match,
    limit: { [unit]: ceiling, ...window },
    action: window.scope === "turn" && window.same === undefined ? "stop" : "ask",
    why: `More than ${number(ceiling)} ${measures} is far beyond what this project usually takes.`,
    fix: "Stop, and tell the user where things stand.",
  };
}

function limitsTheSame(gauge: Gauge, { match, limit }: ClauseDefinition): boolean {
  if (limit?.[gauge.unit] === undefined || limit.same !== gauge.window.same) return false;
  if (gauge.unit === "tokens" || limit.same) return true;
  return listOf(match ?? { tool: "*" }).some(
    (pattern) => JSON.stringify(pattern) === JSON.stringify(gauge.match),
  );
}

export function mineCeilings(sample: Sample): Candidate[] {
  return [...GAUGES, ...shippingGauges(sample)].flatMap((gauge): Candidate[] => {
    const peak = ordinaryPeak(gauge, sample.earlier);
    if (peak === undefined) return [];
    const ceiling = roundUp(Math.max(gauge.lowest, HEADROOM * peak));
    const rule = ruleOf(gauge, ceiling);
    const lead = rule.action === "stop" ? "Stop the agent until you next write" : "Ask you first";
    return [
      {
        kind: "ceiling",
        // All ceilings share a topic, so that only the best is shown by default.
        topic: "ceiling",
        rule,
        sentence: `${lead} after ${number(ceiling)} ${gauge.measures}.`,
        isCoveredBy: (clause) => limitsTheSame(gauge, clause),
        check: (replayed) => check(gauge, peak, ceiling, replayed),
      },
    ];
  });
}
