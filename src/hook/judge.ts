// From a prepared call or turn's end, and what came before it, to the answer that goes out.
import { messageOf } from "../base/errors.ts";
import { lazily } from "../base/lazily.ts";
import { advance, decide } from "../engine/engine.ts";
import { memoryState, PROJECT, type State } from "../engine/state.ts";
import type { Event, EventDraft, Ground } from "../event/event.schema.ts";
import type { JudgedStep } from "../event/step.ts";
import type { Firing, Verdict } from "../event/verdict.ts";
import type { Arrival } from "../prepare/arrival.ts";
import { enforcedRules, readsMessages, type Rule } from "../rules/compile.ts";
import { clausesOf } from "../rules/rule-file.ts";
import { stepsOfEvent } from "../step/steps.ts";
import { approvalFor } from "../store/approvals.ts";
import { StillReadingError, type LiveState } from "../store/live/live-state.ts";
import { hasLostEvents } from "../store/live/losses.ts";
import { findImportedCopy } from "../store/live/pairing.ts";
import type { FoldedRules } from "../store/live/rules-in-force.ts";
import { answerTo, judgedStepIn, type Ruling } from "../store/live/ruling.ts";
import type { Store } from "../store/store.ts";
import type { Venue } from "./locate.ts";
import { refusalMessage, unjudgedMessage, type Refused } from "./wording.ts";
import { describeStake } from "../rules/stakes/wording.ts";

/** What came before an event. */
export interface Past {
  /** Undefined where nothing of the log can be read. */
  readonly log: { readonly store: Store; readonly state: LiveState } | undefined;
  /** Why the log does not hold all that came before, if that is so. */
  readonly gap?: string | undefined;
  /** Earlier events that are still in the spool, numbered on from the end of the log. */
  readonly waiting: readonly Event[];
  /** The event's own place. Undefined while the log cannot be written. */
  readonly seq?: number;
  /** How long it has waited for earlier history. Undefined if it cannot be put off and judged again. */
  readonly waitedMs?: number;
}

/** The processor time that one try may spend on earlier history. */
const ONE_TRY_MS = 150;
/** The same, for an enforced rule where there is no second try. */
const ONLY_TRY_MS = 2000;
/** How long a call waits for the history that an enforced rule needs. */
const LONGEST_WAIT_MS = 4000;

const PASS: Ruling = { answer: "pass", blocked: false, fired: [] };

/** Throws where a rule reads a part of the state that rests on a history with a gap. */
function withoutGaps(state: State, draft: EventDraft, { folder }: Venue, gap: string | undefined): State {
  const [inSession, inProject] = [draft, undefined].map((name) => lazily(() => hasLostEvents(folder, name)));
  function get(scope: string, key: string): unknown {
    if (gap !== undefined) throw new Error(gap);
    if ((scope === PROJECT ? inProject : inSession)?.())
      throw new Error("earlier events could not be stored, perhaps because the disk was full");
    return state.get(scope, key);
  }
  return { get, set: state.set };
}

/**
 * Decides by all rules if the history that they need is at hand. Otherwise by the enforced ones alone, since
 * nothing waits for a rule that observes. Failing that, by those that need no history, and with a `problem`.
 */
function verdictOn(
  step: JudgedStep,
  draft: EventDraft,
  venue: Venue,
  { log, gap, waiting, waitedMs }: Past,
): { verdict: Verdict; partial?: true; problem?: string } {
  function decideBy(rules: FoldedRules, budgetMs: number): Verdict {
    if (!log) return decide(rules.ruleSet, withoutGaps(memoryState(), draft, venue, gap), step);
    return log.store.despiteCache(() => {
      const importedCopy = draft.kind === "call" ? findImportedCopy(log.store.log, draft)?.seq : undefined;
      const present = { seq: step.seq - waiting.length, importedCopy, ...draft };
      const stored = log.state.before(present, rules, budgetMs);
      const withWaiting = lazily(() => {
        for (const each of waiting.flatMap((event) => stepsOfEvent(event)))
          advance(rules.ruleSet, stored, each);
        return stored;
      });
      const state = { ...stored, get: (scope: string, key: string) => withWaiting().get(scope, key) };
      return decide(rules.ruleSet, withoutGaps(state, draft, venue, gap), step);
    });
  }

  const enforced = (): FoldedRules => venue.rules.enforcedIn(draft.mode);
  try {
    if (!waitedMs) return { verdict: decideBy(venue.rules, log?.state.isCatchingUp ? 0 : ONE_TRY_MS) };
  } catch {
    // If an enforced rule is the cause, it comes up again below.
  }
  try {
    return {
      verdict: decideBy(enforced(), waitedMs === undefined ? ONLY_TRY_MS : ONE_TRY_MS),
      partial: true,
    };
  } catch (error) {
    const mayWait = waitedMs !== undefined && waitedMs < LONGEST_WAIT_MS && venue.pausedUntil() === undefined;
    if (error instanceof StillReadingError && mayWait) throw error;
    if (process.env.HINDCAST_DEBUG) console.error(error);
    const historyFree = enforced().ruleSet.only(needsNoHistory);
    return { verdict: decide(historyFree, memoryState(), step), partial: true, problem: messageOf(error) };
  }
}

function needsNoHistory({ action, definition }: Rule): boolean {
  const hasCondition = clausesOf(definition).some(
    (clause) => clause.after ?? clause.requires ?? clause.limit ?? clause.finally,
  );
  return !hasCondition && !readsMessages(definition) && action !== "warn";
}

function groundOf(firing: Firing, step: JudgedStep, headSeq: number): Ground {
  const { rule, action, actionIndex = -1, witness, shortfall } = firing;
  const stake = step.kind === "call" ? describeStake(step, step.actions[actionIndex]) : undefined;
  const ground = { rule, action, shortfall, stake };
  if (!witness) return ground;
  if (witness.seq === step.seq) return { ...ground, role: witness.role, witness: "same-line" };
  return { ...ground, role: witness.role, witness: witness.seq <= headSeq ? witness.seq : "spooled" };
}

export function judge(arrival: Arrival, venue: Venue, past: Past): Ruling {
  const { draft } = arrival;
  const { log, waiting, seq } = past;
  const headSeq = log?.store.log.head().seq ?? 0;
  const event = { seq: headSeq + waiting.length + 1, hash: "", ...draft };
  const step = judgedStepIn(stepsOfEvent(event, arrival.actions));
  if (!step) throw new Error(`a ${draft.kind} cannot be judged`);

  const { verdict, partial, problem } = verdictOn(step, draft, venue, past);
  const found = { fired: verdict.fired.map(({ rule }) => rule), partial };
  const answer = answerTo(draft, verdict);
  const canAsk = arrival.canAsk && step.kind === "call";
  const doubt = venue.unreadRules ?? arrival.doubt ?? problem;

  let ruling = doubt === undefined ? PASS : failSafe({ ...draft, canAsk, seq }, venue, doubt);
  if (answer !== "pass") {
    const enforced = verdict.fired.filter((firing) => firing.enforced);
    const grounds = enforced.map((firing) => groundOf(firing, step, headSeq));
    const blocked = answer === "deny" || !canAsk;
    const refusal = {
      ...found,
      answer,
      blocked,
      grounds,
      unjudged: problem === undefined ? undefined : true,
    };
    ruling = { ...refusal, reason: refusalMessage(refusal, { ...draft, seq }, venue.rules.ruleSet) };
  }
  if (ruling.answer === "pass") return { ...ruling, ...found };

  // The person's ways out: a pause, or an approval.
  const passed = { ...PASS, ...found, unjudged: ruling.unjudged };
  const pausedUntil = venue.pausedUntil();
  if (pausedUntil !== undefined) return { ...passed, pausedUntil };
  const approval =
    log && step.kind === "call" ? approvalFor(log.store.log, draft, ruling, waiting) : undefined;
  return approval === undefined ? { ...ruling, ...found } : { ...passed, approval };
}

/** The answer when hindcast itself fails: a question where any rule is enforced, and otherwise no opinion. */
export function failSafe(
  event: Refused & Pick<EventDraft, "mode"> & { readonly canAsk: boolean },
  venue: Venue | undefined,
  problem: string,
): Ruling {
  const isEnforced = venue
    ? venue.unreadRules !== undefined || enforcedRules(venue.rules.ruleSet, event.mode).length > 0
    : event.mode === "enforce";
  if (event.kind !== "call" || !isEnforced) return { ...PASS, unjudged: true };
  const reason = unjudgedMessage(problem, event.canAsk, event);
  return { answer: "ask", blocked: !event.canAsk, fired: [], unjudged: true, reason };
}
