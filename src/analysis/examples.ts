import type { History } from "../event/history.ts";
import type { ResultStep, Step } from "../event/step.ts";
import type { Witness } from "../event/verdict.ts";
import { deedOf, focusOf, stepText } from "./call-text.ts";
import type { Latest } from "./latest.ts";
import type { Change, Example, Incident, Rejection, WitnessExample } from "./replay.schema.ts";
import { StepFinder } from "./step-finder.ts";
import { entryOf, type ChangeSighting, type IncidentSighting, type Sighting } from "./tallies.ts";

const TEXT_LENGTH = 1000;
const CONVERSATION = new Set([
  "ExitPlanMode",
  "EnterPlanMode",
  "AskUserQuestion",
  "request_user_input",
  "TodoWrite",
]);

/** A tool by which an agent talks to the person. Turning one down is an answer, not a policy. */
export function isConversation(tool: string): boolean {
  return CONVERSATION.has(tool);
}

/** Cuts a long text down, and keeps the part around `focus`. */
function excerpt(text: string, focus: number | undefined): Pick<Example, "text" | "focus"> {
  const start = focus !== undefined && focus > TEXT_LENGTH / 2 && text.length > TEXT_LENGTH ? focus : 0;
  const rest = text.length > start + TEXT_LENGTH ? "…" : "";
  const kept = text.slice(start, start + TEXT_LENGTH) + rest;
  return start > 0 ? { text: `… ${kept}`, focus: 2 } : { text: kept, focus };
}

export function exampleOf(history: History, step: Step, actionIndex?: number): Example {
  const { seq, time, session } = step;
  const { tool, text } = stepText(step);
  const place = { project: history.name, seq, time, agent: session.agent, session: session.id };
  const action = step.kind === "call" ? step.actions[actionIndex ?? -1] : undefined;
  if (step.kind !== "call" || !action) return { ...place, tool, ...excerpt(text, undefined) };
  const deed = step.actions.length > 1 ? deedOf(action, step) : undefined;
  return { ...place, tool, ...excerpt(text, focusOf(text, step, action)), deed };
}

export function feedbackOf(history: History, result: ResultStep | undefined): string | undefined {
  return result?.outcome === "rejected" ? history.event(result.seq)?.facts.feedback : undefined;
}

export function witnessOf(history: History, { seq, role }: Witness, steps: StepFinder): WitnessExample {
  const step = steps.find(history, seq);
  const { tool, text } = step ? exampleOf(history, step) : { tool: "", text: "" };
  return { seq, role, tool, text };
}

/** Up to `limit` items in their order. The `preferred` get the places first. */
function choose<Item>(items: readonly Item[], limit: number, preferred: readonly Item[]): Item[] {
  const chosen = new Set([...new Set([...preferred, ...items])].slice(0, limit));
  return items.filter((item) => chosen.has(item));
}

/** Turns the steps that a fold kept into examples, at most `limit` to a list. */
export class Examples {
  readonly #limit: number;
  readonly #steps = new StepFinder();

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Three different calls teach more than one call three times. */
  #varied<Item extends Sighting>(sightings: Latest<Item>): Item[] {
    const all = sightings.newestFirst();
    const latestOfEach = new Map<string, Item>();
    for (const sighting of all) {
      const { step } = sighting;
      entryOf(latestOfEach, step.kind === "call" ? step.inputKey : step.session.key, () => sighting);
    }
    return choose(all, this.#limit, [...latestOfEach.values()]);
  }

  calls(sightings: Latest<Sighting>): Example[] {
    return this.#varied(sightings).map(({ history, step }) => exampleOf(history, step));
  }

  changes(sightings: Latest<ChangeSighting>): Change[] {
    return this.#varied(sightings).map(({ history, step, actionIndex, rules }) => ({
      ...exampleOf(history, step, actionIndex),
      rules,
    }));
  }

  incidents(sightings: Latest<IncidentSighting>): Incident[] {
    return this.#varied(sightings).map(({ history, step, firing, result, ...incident }) => ({
      ...exampleOf(history, step, firing.actionIndex),
      retries: incident.retries,
      firstInSession: incident.firstInSession,
      fate: incident.fate,
      feedback: feedbackOf(history, result),
      label: incident.label,
      witness: firing.witness && witnessOf(history, firing.witness, this.#steps),
    }));
  }

  rejections(sightings: Latest<Sighting<ResultStep>>): Rejection[] {
    const rejections = sightings.newestFirst().flatMap(({ history, step }) => {
      const call = this.#steps.find(history, step.call);
      return call ? [{ ...exampleOf(history, call), feedback: feedbackOf(history, step) }] : [];
    });
    const deeds = rejections.filter((rejection) => !isConversation(rejection.tool));
    return choose(rejections, this.#limit, [...deeds.filter((rejection) => rejection.feedback), ...deeds]);
  }
}
