import { callsIn, isCounted, sessionsIn, type Filter } from "../replay/filter.ts";
import type { History, SessionSummary } from "../event/history.ts";
import type { CallStep, Session, Step, TokensStep } from "../event/step.ts";
import type { Outcome } from "../event/vocabulary.ts";

// Habits change, and memory must not grow with the log, so only the latest sessions are mined.
const MAX_CALLS = 20_000;
const MAX_CALLS_OF_SESSION = 1_000;
const EARLIER_SHARE = 2 / 3;
export const ENOUGH = { sessions: 8, calls: 50 };

export interface SampledCall {
  readonly step: CallStep;
  outcome: Outcome | undefined;
  /** How many calls of its session had begun when its result came. */
  callsAtEnd: number | undefined;
  /** The agent is known to have asked the person about it. */
  prompted: boolean;
}

/** What followed one prompt. */
interface Turn {
  readonly calls: SampledCall[];
  readonly spending: TokensStep[];
  /** The agent handed back by itself; it was not interrupted. */
  ended: boolean;
}

export interface SampledSession {
  readonly session: Session;
  readonly calls: SampledCall[];
  readonly turns: Turn[];
}

/** The sessions to mine, and those to check the findings on. Each list is oldest first. */
export interface Sample {
  readonly earlier: readonly SampledSession[];
  readonly later: readonly SampledSession[];
  readonly all: readonly SampledSession[];
  /** The sessions that the sample was taken from. */
  readonly selected: readonly SessionSummary[];
  /** No selected session was left out for lack of room. */
  readonly isWhole: boolean;
}

export function coverageOf(
  history: History,
  { selected }: Sample,
): { name: string; calls: number; leftOut: number } {
  const calls = callsIn(selected);
  return { name: history.name, calls, leftOut: callsIn(history.sessions()) - calls };
}

export function isThin({ all }: Sample): boolean {
  return all.length < ENOUGH.sessions || all.flatMap(({ calls }) => calls).length < ENOUGH.calls;
}

/** Neither hindcast, the agent's own permissions nor the user refused it. */
export function mayHaveRun({ step, outcome }: SampledCall): boolean {
  return !step.blocked && outcome !== "rejected" && outcome !== "denied";
}

function latestOf(sessions: readonly SessionSummary[]): Session[] {
  const latest: Session[] = [];
  let room = MAX_CALLS;
  for (const { session, calls } of sessions.toReversed()) {
    room -= Math.min(calls, MAX_CALLS_OF_SESSION);
    if (room < 0) break;
    latest.push(session);
  }
  return latest.toReversed();
}

function newTurn(): Turn {
  return { calls: [], spending: [], ended: false };
}

function addStep(sampled: SampledSession, step: Step): SampledCall | undefined {
  const turn = sampled.turns.at(-1);
  if (!turn || sampled.calls.length >= MAX_CALLS_OF_SESSION) return undefined;
  if (step.kind === "prompt" && turn.calls.length > 0) sampled.turns.push(newTurn());
  if (step.kind === "turn-end") turn.ended = true;
  if (step.kind === "tokens") turn.spending.push(step);
  if (step.kind !== "call" || step.erased) return undefined;
  const callsAtEnd = step.finishesAtOnce ? sampled.calls.length + 1 : undefined;
  const call: SampledCall = { step, outcome: undefined, callsAtEnd, prompted: false };
  sampled.calls.push(call);
  turn.calls.push(call);
  turn.ended = false;
  return call;
}

/** Reads the history once. `alsoVisit` sees every step, sampled or not. */
export function takeSample(history: History, filter: Filter, alsoVisit: (step: Step) => void): Sample {
  const selected = sessionsIn(history, filter).filter(({ calls }) => calls > 0);
  const sessions = new Map<string, SampledSession>();
  for (const session of latestOf(selected)) {
    sessions.set(session.key, { session, calls: [], turns: [newTurn()] });
  }
  const calls = new Map<number, SampledCall>();
  history.forEachStep((step) => {
    alsoVisit(step);
    const sampled = sessions.get(step.session.key);
    if (!sampled || !isCounted(filter, step.time)) return;
    if (step.kind === "result" || step.kind === "permission") {
      const call = calls.get(step.call);
      if (!call) return;
      if (step.kind === "permission") call.prompted = true;
      else [call.outcome, call.callsAtEnd] = [step.outcome, sampled.calls.length];
      return;
    }
    const call = addStep(sampled, step);
    if (call) calls.set(step.seq, call);
  });
  const all = [...sessions.values()].filter((session) => session.calls.length > 0);
  const isWhole = sessions.size === selected.length;
  const split = Math.round(all.length * EARLIER_SHARE);
  return { earlier: all.slice(0, split), later: all.slice(split), all, selected, isWhole };
}
