// Derives every live answer again, under the rules and the mode of its time.
import { decide } from "../engine/engine.ts";
import type { Event, Given } from "../event/event.schema.ts";
import { asText } from "../base/json.ts";
import type { Answer } from "../event/vocabulary.ts";
import { sessionOf } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import type { Log } from "../log/log.ts";
import { answerTo, judgedStepIn } from "./live/ruling.ts";
import { LiveState } from "./live/live-state.ts";
import { rulesOfEvent, type RulesInForce } from "./live/rules-in-force.ts";
import { hasPauseEvent } from "./notes.ts";
import type { Store } from "./store.ts";
import type { Difference, ProjectVerification } from "./verify.schema.ts";

type Rederived = Pick<ProjectVerification, "reproduced" | "different" | "unverifiable" | "differences">;

const DIFFERENCES_KEPT = 20;

/** How long after a pause's end its last call may be committed. */
const COMMIT_DELAY_MS = 60_000;

/** A partial answer may lack rules that had no bearing on it. */
function isSame({ recorded, derived }: Difference, { partial }: Given): boolean {
  const hasAll = partial === true || recorded.fired.length === derived.fired.length;
  return (
    recorded.answer === derived.answer && hasAll && recorded.fired.every((id) => derived.fired.includes(id))
  );
}

/** A pause lifts a refusal only if the log holds that pause. The engine itself knows of approvals. */
function answerDespitePause(log: Log, event: Event, { pausedUntil }: Given, verdict: Verdict): Answer {
  const isPaused =
    pausedUntil !== undefined &&
    event.time < pausedUntil + COMMIT_DELAY_MS &&
    hasPauseEvent(log, pausedUntil);
  return isPaused ? "pass" : answerTo(event, verdict);
}

function compare(log: Log, event: Event, given: Given, rules: RulesInForce, verdict: Verdict): Difference {
  const answer = answerDespitePause(log, event, given, verdict);
  return {
    seq: event.seq,
    recorded: { answer: given.answer, fired: given.fired },
    derived: { answer, fired: verdict.fired.map(({ rule }) => rule) },
    recordedBy: asText(rules.payload.version) ?? "",
  };
}

/** Uses the log alone, and nothing in cache.db. */
export function rederiveAnswers(store: Store, onSeq: (seq: number) => void): Rederived {
  store.useMemoryCache();
  const result = { reproduced: 0, different: 0, unverifiable: 0, differences: [] as Difference[] };
  const state = new LiveState(store, true);
  const rulesBySeq = new Map<number, RulesInForce | undefined>();
  const withErasures = new Set<string>();
  for (const event of store.log.liveEvents()) {
    const { seq, given, payload } = event;
    onSeq(seq);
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
    const verdict = decide(
      rules.ruleSet,
      state.before({ ...event, importedCopy: event.about }, rules, Infinity),
      step,
    );
    const comparison = compare(store.log, event, given, rules, verdict);
    const mayRestOnErased =
      withErasures.has(session) || (withErasures.size > 0 && rules.ruleSet.projectStateKey !== "");
    if (isSame(comparison, given)) result.reproduced++;
    else if (mayRestOnErased || given.spooled) result.unverifiable++;
    else if (result.different++ < DIFFERENCES_KEPT) result.differences.push(comparison);
  }
  return result;
}
