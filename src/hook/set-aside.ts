// While the log cannot be written: judges from as much of it as can be read and from the spool, and spools.
import { statSync } from "node:fs";
import { messageOf } from "../base/errors.ts";
import type { Event, EventDraft } from "../event/event.schema.ts";
import type { EventKind } from "../event/vocabulary.ts";
import { withStakes, type Arrival } from "../prepare/arrival.ts";
import { stepsOfEvent } from "../step/steps.ts";
import { withoutSecretOutput, type Submission } from "../store/live/append.ts";
import { LiveState } from "../store/live/live-state.ts";
import { noteLoss } from "../store/live/losses.ts";
import { findCall, findDelivered } from "../store/live/pairing.ts";
import { isJudged } from "../store/live/ruling.ts";
import { hasLog, logFileIn, Store } from "../store/store.ts";
import type { Recorded } from "./commit.ts";
import { judge } from "./judge.ts";
import type { Venue } from "./locate.ts";
import type { ProjectLog } from "./project-log.ts";

/** The events that a rule may count, and so must not lose unawares. */
const COUNTED_KINDS = new Set<EventKind>(["call", "result", "prompt", "tokens"]);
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
function fitForSpool(store: Store | undefined, waiting: readonly Submission[], arrival: Arrival): Arrival {
  const { draft } = arrival;
  const spooled = waiting.findLast(
    ({ arrival: other }) => other.draft.kind === "call" && isSameCall(other.draft, draft),
  );
  const steps = spooled
    ? stepsOfEvent({ ...spooled.arrival.draft, seq: 0, hash: "" })
    : store?.projected(findCall(store.log, arrival)?.seq ?? 0)?.steps;
  return !steps && arrival.hasInput ? arrival : { ...arrival, draft: withoutSecretOutput(draft, steps) };
}

/** Runs `work` on the log itself, else on a copy of it, else on nothing. `gap` says why that is not the whole history. */
function withReadable<Result>(
  { folder, store }: ProjectLog,
  work: (store: Store | undefined, gap?: string) => Result,
): Result {
  try {
    if (store) return store.despiteCache(() => work(store));
    if (!hasLog(folder)) return Store.inMemory().use(work);
    const unread = statSync(`${logFileIn(folder)}-wal`, { throwIfNoEntry: false })?.size;
    return Store.copyOf(folder).use((copy) =>
      work(copy, unread ? "the end of its log cannot be read" : undefined),
    );
  } catch (error) {
    return work(undefined, messageOf(error));
  }
}

function spooledFormOf(log: ProjectLog, arrival: Arrival, venue: Venue, knownGap?: string): Submission {
  const { draft } = arrival;
  if (draft.kind !== "result" && !isJudged(draft)) return { arrival };
  const { ruleSet, key, payload } = venue.rules;
  const names = log.spool.names(ruleSet.projectStateKey === "" ? draft : undefined);
  const waiting = names.slice(-MAX_SPOOLED_READ).flatMap((name) => log.spool.read(name) ?? []);
  if (!isJudged(draft))
    return { arrival: withReadable(log, (store) => fitForSpool(store, waiting, arrival)) };
  const overflow =
    names.length > MAX_SPOOLED_READ ? "too many events wait to be added to the log" : undefined;
  const ruling =
    findSpooled(waiting, draft)?.judged?.ruling ??
    withReadable(log, (store, gap) =>
      judge(arrival, venue, {
        log: store && { store, state: new LiveState(store, false) },
        gap: gap ?? overflow ?? knownGap,
        waiting: store ? asEvents(store, waiting) : [],
      }),
    );
  return { arrival, judged: { ruling: { ...ruling, spooled: true }, rules: { key, payload } } };
}

export function setAside(log: ProjectLog, waited: Arrival, venue: Venue): Recorded {
  const arrival = waited.weigh
    ? withReadable(log, (store) => withStakes(waited, () => store?.latestSteps(waited.draft) ?? []))
    : waited;
  return log.spool.inTurn(() => {
    const spooled = spooledFormOf(log, arrival, venue);
    const ruling = spooled.judged?.ruling;
    if (log.spool.add(spooled)) return { ruling };
    const isCounted = COUNTED_KINDS.has(arrival.draft.kind) && !ruling?.blocked;
    if (!isCounted || noteLoss(log.folder, arrival.draft)) return { ruling, isLost: true };
    // The loss cannot even be noted, so earlier events may have gone the same way unseen.
    return {
      ruling: spooledFormOf(log, arrival, venue, "nothing can be stored").judged?.ruling,
      isLost: true,
    };
  });
}
