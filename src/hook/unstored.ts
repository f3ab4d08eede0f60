// While the log cannot be written: judges from as much of it as can be read and from the spool, and spools.
import { advance } from "../engine/engine.ts";
import type { Event, EventDraft } from "../event/event.schema.ts";
import { stepsOfEvent } from "../step/steps.ts";
import { openApprovalFor } from "../store/notes.ts";
import { Store } from "../store/store.ts";
import { withoutSecretOutput } from "../store/live/append.ts";
import type { Arrival } from "../store/live/arrival.ts";
import { isJudged, judge, judgedStepIn, type Ruling } from "../store/live/judge.ts";
import { LiveState } from "../store/live/live-state.ts";
import type { Recorded, Submission } from "./open-log.ts";
import { findCall, findDelivered } from "../store/live/pairing.ts";
import type { Spool, Spooled } from "../store/live/spool.ts";

const BUDGET_MS = 2000;
const MAX_SPOOLED_READ = 2000;

/** What there is of the project. */
interface Remains {
  readonly folder?: string;
  readonly spool?: Spool;
  /** If the log could be opened. */
  readonly store: Store | undefined;
}

function isSameCall(a: EventDraft, b: EventDraft): boolean {
  const isSameSession = a.agent === b.agent && a.session === b.session;
  return isSameSession && a.callId === b.callId && (a.callId !== undefined || a.inputKey === b.inputKey);
}

/** The spooled delivery that this one repeats. */
function findSpooled(waiting: readonly Spooled[], draft: EventDraft): Spooled | undefined {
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
function asEvents(store: Store, waiting: readonly Spooled[]): Event[] {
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

function judgeFrom(store: Store, waiting: readonly Spooled[], { arrival, rules }: Submission): Ruling {
  const { draft } = arrival;
  const events = asEvents(store, waiting);
  const firstFree = store.log.head().seq + 1;
  const state = new LiveState(store, { saveEvery: Infinity, budgetMs: BUDGET_MS }).before(
    firstFree,
    draft,
    rules,
  );
  for (const step of events.flatMap((event) => stepsOfEvent(event))) advance(rules.ruleSet, state, step);
  const step = judgedStepIn(stepsOfEvent({ ...draft, seq: firstFree + events.length, hash: "" }));
  if (!step) throw new Error(`a ${draft.kind} cannot be judged`);
  const approval = openApprovalFor(store.log, draft);
  return judge({
    arrival,
    step,
    rules: rules.ruleSet,
    state,
    lastStoredSeq: firstFree - 1,
    findApproval: () => (events.some(({ given }) => given?.approval === approval) ? undefined : approval),
  });
}

/** A result by itself may not say that its call touched a secret file, so its output waits only if that call is known. */
function fitForSpool(store: Store, waiting: readonly Spooled[], arrival: Arrival): Arrival {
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
function withReadable<Result>({ folder, store }: Remains, work: (store: Store) => Result): Result {
  const using = (opened: Store): Result => {
    try {
      return work(opened);
    } finally {
      opened.close();
    }
  };
  try {
    if (store) return store.despiteCache(() => work(store));
    if (folder !== undefined) return using(Store.copyOf(folder));
  } catch {
    // The spool is all the history that there is.
  }
  return using(Store.inMemory());
}

function spooledFormOf(submission: Submission, remains: Remains): Spooled {
  const { arrival, rules } = submission;
  const { draft } = arrival;
  if (draft.kind !== "result" && !isJudged(draft)) return { arrival };
  const names = remains.spool?.names(rules.ruleSet.projectStateKey === "" ? draft : undefined) ?? [];
  const waiting = remains.spool?.read(names.slice(-MAX_SPOOLED_READ)) ?? [];
  if (!isJudged(draft))
    return { arrival: withReadable(remains, (store) => fitForSpool(store, waiting, arrival)) };
  const ruling =
    findSpooled(waiting, draft)?.judged?.ruling ??
    withReadable(remains, (store) => judgeFrom(store, waiting, submission));
  return {
    arrival,
    judged: { ruling: { ...ruling, spooled: true }, rules: { key: rules.key, payload: rules.payload } },
  };
}

export function setAside(submission: Submission, remains: Remains): Recorded {
  const { spool } = remains;
  const work = (): Recorded => {
    const spooled = spooledFormOf(submission, remains);
    return { seq: undefined, ruling: spooled.judged?.ruling, isLost: spool?.add(spooled) !== true };
  };
  return spool ? spool.inTurn(work) : work();
}
