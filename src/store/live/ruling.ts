// Which events get an answer, and what it is. The hook and `verify` share this.
import type { Event, EventDraft, Facts, Given } from "../../event/event.schema.ts";
import type { CallStep, Step, TurnEndStep } from "../../event/step.ts";
import type { Verdict } from "../../event/verdict.ts";
import type { Answer } from "../../event/vocabulary.ts";
import { agentOf, readingOf } from "../../step/reading.ts";

/** An answer, with the grounds of a refusal and its message. */
export type Ruling = Omit<Given, "rules"> & Pick<Facts, "grounds" | "reason">;

export function isJudged({ kind }: Pick<EventDraft, "kind">): boolean {
  return kind === "call" || kind === "turn-end";
}

export function judgedStepIn(steps: readonly Step[]): CallStep | TurnEndStep | undefined {
  return steps.find((step) => step.kind === "call" || step.kind === "turn-end");
}

/** A turn's end from which the agent cannot be sent back. */
export function isFinalTurnEnd(event: Pick<Event, "kind" | "agent" | "payload">): boolean {
  return event.kind === "turn-end" && readingOf(agentOf(event), event.payload ?? {}).isFinal === true;
}

export function answerTo(event: Pick<Event, "kind" | "agent" | "payload">, verdict: Verdict): Answer {
  return isFinalTurnEnd(event) ? "pass" : verdict.answer;
}
