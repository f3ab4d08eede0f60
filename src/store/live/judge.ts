// From a verdict to the answer that goes out, the same for the hook and for `verify`.
import { decide } from "../../engine/engine.ts";
import type { State } from "../../engine/state.ts";
import type { Event, EventDraft, Given } from "../../event/event.schema.ts";
import type { CallStep, Step, TurnEndStep } from "../../event/step.ts";
import type { Verdict } from "../../event/verdict.ts";
import type { Answer } from "../../event/vocabulary.ts";
import { enforcedRules } from "../../rules/compile.ts";
import type { RuleSet } from "../../rules/rule-set.ts";
import { agentOf } from "../../step/reading.ts";
import type { Arrival } from "./arrival.ts";
import { refusalMessage, unjudgedMessage } from "./message.ts";

export interface Ruling extends Omit<Given, "rules"> {
  readonly reason?: string | undefined;
}

export interface Hearing {
  readonly arrival: Arrival;
  readonly step: CallStep | TurnEndStep;
  readonly rules: RuleSet;
  readonly state: State;
  /** The step's own `seq`, unless the log cannot be written. */
  readonly lastStoredSeq: number;
  findApproval(): number | undefined;
}

export function isJudged({ kind }: Pick<EventDraft, "kind">): boolean {
  return kind === "call" || kind === "turn-end";
}

export function judgedStepIn(steps: readonly Step[]): CallStep | TurnEndStep | undefined {
  return steps.find((step) => step.kind === "call" || step.kind === "turn-end");
}

/** The agent cannot be sent back from it. */
export function isFinalTurnEnd(event: Pick<Event, "kind" | "agent" | "payload">): boolean {
  return event.kind === "turn-end" && agentOf(event).read(event.payload ?? {}).isFinal === true;
}

export function answerTo(event: Pick<Event, "kind" | "agent" | "payload">, verdict: Verdict): Answer {
  return isFinalTurnEnd(event) ? "pass" : verdict.answer;
}

function isBlocked(answer: Answer, canAsk: boolean): boolean {
  return answer === "deny" || (answer === "ask" && !canAsk);
}

function refusal(hearing: Hearing, verdict: Verdict): Ruling {
  const { arrival, step, rules, lastStoredSeq } = hearing;
  const isTurnEnd = step.kind === "turn-end";
  const canAsk = arrival.canAsk && !isTurnEnd;
  const reason = refusalMessage({ verdict, rules, isTurnEnd, canAsk, seq: step.seq, lastStoredSeq });
  return { answer: verdict.answer, blocked: isBlocked(verdict.answer, canAsk), fired: [], reason };
}

function withoutRefusal({ arrival: { draft, doubt, canAsk }, rules, step, lastStoredSeq }: Hearing): Ruling {
  if (doubt === undefined) return { answer: "pass", blocked: false, fired: [] };
  return failSafe({ ...draft, canAsk, seq: step.seq > lastStoredSeq ? undefined : step.seq }, rules, doubt);
}

export function judge(hearing: Hearing): Ruling {
  const { arrival, step, rules } = hearing;
  const verdict = decide(rules, hearing.state, step);
  const fired = verdict.fired.map(({ rule }) => rule);
  const ruling =
    answerTo(arrival.draft, verdict) === "pass" ? withoutRefusal(hearing) : refusal(hearing, verdict);
  const approval = ruling.answer !== "pass" && step.kind === "call" ? hearing.findApproval() : undefined;
  return approval === undefined ? { ...ruling, fired } : { answer: "pass", blocked: false, fired, approval };
}

/** When hindcast itself fails: a question where any rule is enforced, and otherwise no opinion. */
export function failSafe(
  event: Pick<EventDraft, "kind" | "mode"> & { readonly canAsk: boolean; readonly seq?: number | undefined },
  rules: RuleSet | undefined,
  problem: string,
): Ruling {
  const isEnforced = rules ? enforcedRules(rules, event.mode).length > 0 : event.mode === "enforce";
  if (event.kind !== "call" || !isEnforced)
    return { answer: "pass", blocked: false, fired: [], unjudged: true };
  return {
    answer: "ask",
    blocked: isBlocked("ask", event.canAsk),
    fired: [],
    unjudged: true,
    reason: unjudgedMessage(problem, event.canAsk ? undefined : event.seq),
  };
}
