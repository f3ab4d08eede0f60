// From a prepared call or turn's end, and what came before it, to the answer that goes out.
import { advance, decide } from "../engine/engine.ts";
import type { Event, EventDraft, Ground } from "../event/event.schema.ts";
import type { Firing } from "../event/verdict.ts";
import type { Arrival } from "../prepare/arrival.ts";
import { enforcedRules } from "../rules/compile.ts";
import type { RuleSet } from "../rules/rule-set.ts";
import { stepsOfEvent } from "../step/steps.ts";
import type { LiveState } from "../store/live/live-state.ts";
import type { RulesInForce } from "../store/live/rules-in-force.ts";
import { answerTo, judgedStepIn, type Ruling } from "../store/live/ruling.ts";
import { openApprovalFor } from "../store/notes.ts";
import type { Store } from "../store/store.ts";
import { refusalMessage, unjudgedMessage } from "./wording.ts";

/** What came before an event. */
interface Past {
  readonly store: Store;
  readonly state: LiveState;
  /** Earlier events that are still in the spool, numbered on from the end of the log. */
  readonly waiting: readonly Event[];
  /** The event's own place. Undefined while the log cannot be written. */
  readonly seq?: number;
}

export const PASS: Ruling = { answer: "pass", blocked: false, fired: [] };

function groundOf({ rule, action, witness }: Firing, ownSeq: number, headSeq: number): Ground {
  if (!witness) return { rule, action };
  if (witness.seq === ownSeq) return { rule, action, role: witness.role, witness: "same-line" };
  return { rule, action, role: witness.role, witness: witness.seq <= headSeq ? witness.seq : "spooled" };
}

export function judge(arrival: Arrival, rules: RulesInForce, past: Past): Ruling {
  const { draft, doubt } = arrival;
  const { store, waiting, seq } = past;
  const headSeq = store.log.head().seq;
  const event = { ...draft, seq: headSeq + waiting.length + 1, hash: "" };
  const step = judgedStepIn(stepsOfEvent(event, arrival.actions));
  if (!step) throw new Error(`a ${draft.kind} cannot be judged`);

  const state = past.state.before(headSeq + 1, draft, rules);
  for (const earlier of waiting.flatMap((each) => stepsOfEvent(each))) advance(rules.ruleSet, state, earlier);
  const verdict = decide(rules.ruleSet, state, step);
  const fired = verdict.fired.map(({ rule }) => rule);
  const answer = answerTo(draft, verdict);
  const canAsk = arrival.canAsk && step.kind === "call";

  let ruling = doubt === undefined ? PASS : failSafe({ ...draft, canAsk, seq }, rules.ruleSet, doubt);
  if (answer !== "pass") {
    const enforced = verdict.fired.filter((firing) => firing.enforced);
    const grounds = enforced.map((firing) => groundOf(firing, step.seq, headSeq));
    const refusal = { answer, blocked: answer === "deny" || !canAsk, fired, grounds };
    ruling = { ...refusal, reason: refusalMessage(refusal, { ...draft, seq }, rules.ruleSet) };
  }
  if (ruling.answer === "pass" || step.kind !== "call") return { ...ruling, fired };

  const approval = openApprovalFor(store.log, draft);
  const isApproved = approval !== undefined && !waiting.some(({ given }) => given?.approval === approval);
  return isApproved ? { ...PASS, fired, approval } : { ...ruling, fired };
}

/** The answer when hindcast itself fails: a question where any rule is enforced, and otherwise no opinion. */
export function failSafe(
  event: Pick<EventDraft, "kind" | "mode"> & { readonly canAsk: boolean; readonly seq?: number | undefined },
  rules: RuleSet | undefined,
  problem: string,
): Ruling {
  const isEnforced = rules ? enforcedRules(rules, event.mode).length > 0 : event.mode === "enforce";
  if (event.kind !== "call" || !isEnforced) return { ...PASS, unjudged: true };
  const reason = unjudgedMessage(problem, event.canAsk ? undefined : event.seq);
  return { answer: "ask", blocked: !event.canAsk, fired: [], unjudged: true, reason };
}
