import type { CallStep } from "../event/step.ts";
import type { Outcome } from "../event/vocabulary.ts";

/**
 * What became of a call. hindcast `blocked` it; the person `rejected` it; the agent's own permissions
 * `denied` it; the person was asked and `approved` it; it `failed` or `ran`; or no result was recorded.
 */
export const FATES = ["blocked", "rejected", "denied", "approved", "failed", "ran", "unknown"] as const;
export type Fate = (typeof FATES)[number];

/** `wasAsked`: the agent itself put the call to the person. `outcome` is undefined until a result comes. */
export function fateOf(
  call: Pick<CallStep, "blocked" | "asked" | "approved" | "finishesAtOnce">,
  wasAsked: boolean,
  outcome: Outcome | undefined,
): Fate {
  if (call.blocked) return "blocked";
  if (outcome === "rejected" || outcome === "denied") return outcome;
  if (call.approved) return "approved";
  if (outcome === undefined) return call.finishesAtOnce ? "ran" : "unknown";
  if (wasAsked || call.asked) return "approved";
  return outcome === "failed" ? "failed" : "ran";
}
