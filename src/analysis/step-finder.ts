import type { History } from "../event/history.ts";
import { sessionOf, type Step } from "../event/step.ts";
import { entryOf } from "./tallies.ts";

const SESSIONS_KEPT = 32;

/** Finds steps by `seq`, at the cost of their sessions. It remembers the last few of those. */
export class StepFinder {
  #history: History | undefined;
  readonly #sessions = new Map<string, ReadonlyMap<number, Step>>();

  /** A witness in a result's output stands for its call. */
  find(history: History, seq: number): Step | undefined {
    const event = history.event(seq);
    if (!event?.session) return undefined;
    if (history !== this.#history || this.#sessions.size > SESSIONS_KEPT) this.#sessions.clear();
    this.#history = history;
    const session = sessionOf(event.agent, event.session);
    const steps = entryOf(this.#sessions, session.key, () => {
      // Tokens may share their `seq` with the step whose event reported them.
      const own = history.stepsOf(session).filter((step) => step.kind !== "tokens");
      return new Map(own.map((step) => [step.seq, step]));
    });
    const step = steps.get(seq);
    return step?.kind === "result" || step?.kind === "permission" ? steps.get(step.call) : step;
  }
}
