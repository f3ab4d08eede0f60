// Derives every live answer again, under the rules and the mode of its time.
import { decide } from "../engine/engine.ts";
import type { Event, Given } from "../event/event.schema.ts";
import { asText } from "../base/json.ts";
import { sessionOf } from "../event/step.ts";
import { answerTo, judgedStepIn } from "./live/ruling.ts";
import { LiveState } from "./live/live-state.ts";
import { rulesOfEvent, type RulesInForce } from "./live/rules-in-force.ts";
import type { Store } from "./store.ts";
import type { Difference, ProjectVerification } from "./verify.schema.ts";

export type Rederived = Pick<
  ProjectVerification,
  "reproduced" | "different" | "unverifiable" | "differences"
>;

const DIFFERENCES_KEPT = 20;

function isSame({ recorded, derived }: Difference): boolean {
  return (
    recorded.answer === derived.answer && recorded.fired.toSorted().join() === derived.fired.toSorted().join()
  );
}

class Rederivation {
  readonly result = { reproduced: 0, different: 0, unverifiable: 0, differences: [] as Difference[] };
  readonly #store: Store;
  readonly #state: LiveState;
  readonly #rules = new Map<number, RulesInForce | undefined>();
  readonly #sessionsWithErasures = new Set<string>();

  constructor(store: Store) {
    this.#store = store;
    this.#state = new LiveState(store, { saveEvery: 64, budgetMs: Infinity });
  }

  #derive(event: Event, given: Given, rules: RulesInForce): Difference | undefined {
    const step = judgedStepIn(this.#store.remember(event).steps);
    if (!step) return undefined;
    const verdict = decide(rules.ruleSet, this.#state.before(event.seq, event, rules), step);
    return {
      seq: event.seq,
      recorded: { answer: given.answer, fired: given.fired },
      derived: { answer: answerTo(event, verdict), fired: verdict.fired.map(({ rule }) => rule) },
      recordedBy: asText(rules.payload.version) ?? "",
    };
  }

  #check(event: Event, given: Given, sessionKey: string): void {
    const rules = this.#rules.get(given.rules);
    const comparison =
      rules && event.payload && !given.unjudged ? this.#derive(event, given, rules) : undefined;
    const erasures = this.#sessionsWithErasures;
    const mayRestOnErased =
      erasures.has(sessionKey) || (erasures.size > 0 && rules?.ruleSet.projectStateKey !== "");
    if (comparison && isSame(comparison)) this.result.reproduced++;
    else if (!comparison || mayRestOnErased || given.spooled) this.result.unverifiable++;
    else if (this.result.different++ < DIFFERENCES_KEPT) this.result.differences.push(comparison);
  }

  add(event: Event): void {
    if (event.source !== "live") return;
    const { key } = sessionOf(event.agent, event.session);
    if (event.kind === "rules") this.#rules.set(event.seq, rulesOfEvent(event));
    if (!event.payload) this.#sessionsWithErasures.add(key);
    if (event.given) this.#check(event, event.given, key);
    else this.#store.remember(event);
  }
}

/** It trusts nothing in cache.db. */
export function rederiveAnswers(store: Store): Rederived {
  store.useMemoryCache();
  const rederivation = new Rederivation(store);
  for (const event of store.log.events()) rederivation.add(event);
  return rederivation.result;
}
