// Derives every live answer again, under the rules and the mode of its time.
import { decide } from "../engine/engine.ts";
import type { Event, Given } from "../event/event.schema.ts";
import { asText } from "../base/json.ts";
import { sessionOf } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import { answerTo, judgedStepIn } from "./live/ruling.ts";
import { LiveState } from "./live/live-state.ts";
import { rulesOfEvent, type RulesInForce } from "./live/rules-in-force.ts";
import type { Store } from "./store.ts";
import type { Difference, ProjectVerification } from "./verify.schema.ts";

type Rederived = Pick<ProjectVerification, "reproduced" | "different" | "unverifiable" | "differences">;

const DIFFERENCES_KEPT = 20;

function isSame({ recorded, derived }: Difference): boolean {
  return (
    recorded.answer === derived.answer && recorded.fired.toSorted().join() === derived.fired.toSorted().join()
  );
}

function compare(event: Event, given: Given, rules: RulesInForce, verdict: Verdict): Difference {
  return {
    seq: event.seq,
    recorded: { answer: given.answer, fired: given.fired },
    derived: { answer: answerTo(event, verdict), fired: verdict.fired.map(({ rule }) => rule) },
    recordedBy: asText(rules.payload.version) ?? "",
  };
}

/** Uses the log alone, and nothing in cache.db. */
export function rederiveAnswers(store: Store): Rederived {
  store.useMemoryCache();
  const result = { reproduced: 0, different: 0, unverifiable: 0, differences: [] as Difference[] };
  const state = new LiveState(store, { saveEvery: 64, budgetMs: Infinity });
  const rulesBySeq = new Map<number, RulesInForce | undefined>();
  const withErasures = new Set<string>();
  for (const event of store.log.events()) {
    if (event.source !== "live") continue;
    const { seq, given, payload } = event;
    const session = sessionOf(event.agent, event.session).key;
    const step = judgedStepIn(store.remember(event).steps);
    if (event.kind === "rules") rulesBySeq.set(seq, rulesOfEvent(event));
    if (!payload) withErasures.add(session);
    if (!given) continue;
    const rules = rulesBySeq.get(given.rules);
    if (!rules || !step || !payload || given.unjudged) {
      result.unverifiable++;
      continue;
    }
    const verdict = decide(rules.ruleSet, state.before(seq, event, rules), step);
    const comparison = compare(event, given, rules, verdict);
    const mayRestOnErased =
      withErasures.has(session) || (withErasures.size > 0 && rules.ruleSet.projectStateKey !== "");
    if (isSame(comparison)) result.reproduced++;
    else if (mayRestOnErased || given.spooled) result.unverifiable++;
    else if (result.different++ < DIFFERENCES_KEPT) result.differences.push(comparison);
  }
  return result;
}
