// While the log cannot be written: judges from as much of it as can be read and from the spool, and spools.
import type { Event, EventDraft } from "../event/event.schema.ts";
import type { Arrival } from "../prepare/arrival.ts";
import { stepsOfEvent } from "../step/steps.ts";
import { withoutSecretOutput, type Submission } from "../store/live/append.ts";
import { LiveState } from "../store/live/live-state.ts";
import { findCall, findDelivered } from "../store/live/pairing.ts";
import type { RulesInForce } from "../store/live/rules-in-force.ts";
import { isJudged } from "../store/live/ruling.ts";
import { Store } from "../store/store.ts";
import type { Recorded } from "./commit.ts";
import { judge } from "./judge.ts";
import type { ProjectLog } from "./project-log.ts";

const BUDGET_MS = 2000;
const MAX_SPOOLED_READ = 2000;

function isSameCall(a: EventDraft, b: EventDraft): boolean {
  const isSameSession = a.agent === b.agent && a.session === b.session;
  return isSameSession && a.callId === b.callId && (a.callId !== undefined || a.inputKey === b.inputKey);
}

/** The spooled delivery that this one repeats. */
function findSpooled(waiting: readonly Submission[], draft: EventDraft): Submission | undefined {
  return waiting.find(({ arrival: { draft: other } }) => {
    const hasSameId = draft.callId !== undefined && isSameCall(draft, other);
    return (
      other.kind === draft.kind &&
      other.inputKey === draft.inputKey &&
      (hasSameId || other.delivery === draft.delivery)
    );
  });
}

/** The waiting events as they will stand in the log, near enough for the engine. */
function asEvents(store: Store, waiting: readonly Submission[]): Event[] {
  const events: Event[] = [];
  const open: Event[] = [];
  let seq = store.log.head().seq;
  for (const { arrival, judged } of waiting) {
    // Another hook may have just moved it there.
    if (findDelivered(store.log, arrival.draft)) continue;
    for (const draft of [...arrival.alsoEnded, arrival.draft]) {
      const place = draft.kind === "result" ? open.findLastIndex((call) => isSameCall(call, draft)) : -1;
      const spooledCall = place < 0 ? undefined : open.splice(place, 1)[0];
      const call =
        spooledCall ??
        (draft.kind === "result" ? findCall(store.log, { draft, hasInput: arrival.hasInput }) : undefined);
      const event = {
        ...draft,
        seq: ++seq,
        hash: "",
        about: call?.seq,
        given: judged && { ...judged.ruling, rules: 0 },
      };
      if (event.kind === "call") open.push(event);
      events.push(event);
    }
  }
  return events;
}

/** A result keeps its output only if its call is known, since only the call may show that it touched a secret file. */
function fitForSpool(store: Store, waiting: readonly Submission[], arrival: Arrival): Arrival {
  const { draft } = arrival;
  const spooled = waiting.findLast(
    ({ arrival: other }) => other.draft.kind === "call" && isSameCall(other.draft, draft),
  );
  const steps = spooled
    ? stepsOfEvent({ ...spooled.arrival.draft, seq: 0, hash: "" })
    : store.projected(findCall(store.log, arrival)?.seq ?? 0)?.steps;
  return !steps && arrival.hasInput ? arrival : { ...arrival, draft: withoutSecretOutput(draft, steps) };
}

/** Runs `work` on the log itself, else on a copy of it, else on no history at all. */
function withReadable<Result>({ folder, store }: ProjectLog, work: (store: Store) => Result): Result {
  const using = (opened: Store): Result => {
    try {
      return work(opened);
    } finally {
      opened.close();
    }
  };
  try {
    return store ? store.despiteCache(() => work(store)) : using(Store.copyOf(folder));
  } catch {
    // The spool is all the history that there is.
  }
  return using(Store.inMemory());
}

function spooledFormOf(log: ProjectLog, arrival: Arrival, rules: RulesInForce): Submission {
  const { draft } = arrival;
  if (draft.kind !== "result" && !isJudged(draft)) return { arrival };
  const names = log.spool.names(rules.ruleSet.projectStateKey === "" ? draft : undefined);
  const waiting = log.spool.read(names.slice(-MAX_SPOOLED_READ));
  if (!isJudged(draft))
    return { arrival: withReadable(log, (store) => fitForSpool(store, waiting, arrival)) };
  const ruling =
    findSpooled(waiting, draft)?.judged?.ruling ??
    withReadable(log, (store) => {
      const state = new LiveState(store, { saveEvery: Infinity, budgetMs: BUDGET_MS });
      return judge(arrival, rules, { store, state, waiting: asEvents(store, waiting) });
    });
  const { key, payload } = rules;
  return { arrival, judged: { ruling: { ...ruling, spooled: true }, rules: { key, payload } } };
}

export function setAside(log: ProjectLog, arrival: Arrival, rules: RulesInForce): Recorded {
  return log.spool.inTurn(() => {
    const spooled = spooledFormOf(log, arrival, rules);
    return { ruling: spooled.judged?.ruling, isLost: !log.spool.add(spooled) };
  });
}
