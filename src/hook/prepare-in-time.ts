import { advance } from "../engine/engine.ts";
import { memoryState } from "../engine/state.ts";
import { arrivalOf, type Arrival, type Incoming } from "../prepare/arrival.ts";
import { withoutLongParts } from "../prepare/clip.ts";
import { readingOf } from "../step/reading.ts";
import { stepsOfEvent } from "../step/steps.ts";
import type { Venue } from "./locate.ts";
import type { Delivery } from "./payload.ts";
import { runInNewContext } from "node:vm";
import { asObject } from "../base/json.ts";

/**
 * Undefined if `work` had to be stopped. That skips its `finally` blocks, so it must hold no lock or file.
 * Each call starts a thread, which only large input is worth.
 */
function withinDeadline<Result>(milliseconds: number, work: () => Result): Result | undefined {
  try {
    return runInNewContext("work()", { work }, { timeout: milliseconds }) as Result;
  } catch (error) {
    // It is an Error of the new context, not of this one.
    if (asObject(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}

/** Even the most hostile text of this length is dealt with in well under a second. */
const ALWAYS_QUICK_LENGTH = 128 * 1024;
/** With the waits for the lock and for earlier history, this stays within the 30 s that agents give the hook. */
const DEADLINE_MS = 6000;

/**
 * A large payload gets a deadline, since an agent runs a call whose hook times out. The rules are tried on it
 * within the same deadline, because they will meet it under the lock and in later folds. A payload that takes
 * too long is recorded without its long parts, and in doubt.
 */
export function prepareInTime(located: Venue & Omit<Incoming, "delivery">, delivery: Delivery): Arrival {
  const { agent, reading, preparer, rules } = located;
  const entry = [delivery.agent, delivery.entry, reading.channel].filter(Boolean).join(":");
  const incoming = { delivery: `${entry}/${delivery.id ?? Math.random().toString(36).slice(2)}`, ...located };
  if (delivery.text.length <= ALWAYS_QUICK_LENGTH) return arrivalOf(incoming, preparer);

  const whole = withinDeadline(DEADLINE_MS, () => {
    const arrival = arrivalOf(incoming, preparer);
    const steps = stepsOfEvent({ ...arrival.draft, seq: 1, hash: "" }, arrival.actions);
    for (const step of steps) advance(rules.usersRules(), memoryState(), step);
    return arrival;
  });
  if (whole) return whole;
  const payload = withoutLongParts(incoming.payload);
  const doubt = `reading it took more than ${DEADLINE_MS / 1000} seconds`;
  const shortened = { payload, reading: readingOf(agent, payload), doubt, isPartial: true };
  return arrivalOf({ ...incoming, ...shortened }, preparer);
}
