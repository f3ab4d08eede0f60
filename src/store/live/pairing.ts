// Which recorded event a delivery repeats, and which call a result belongs to.
import type { EventDraft } from "../../event/event.schema.ts";
import type { Log } from "../../log/log.ts";
import type { Header } from "../../log/rows.ts";
import type { Store } from "../store.ts";
import type { Arrival } from "../../prepare/arrival.ts";

/** How many like events are looked at. Agents run far fewer calls than this side by side. */
const LOOK_BACK = 64;
/** Hook entries of one event run together, so a later delivery is a repeat and not a twin. */
const TWIN_WINDOW_MS = 60_000;

function entryOf(delivery: string | undefined): string {
  return delivery?.slice(0, delivery.lastIndexOf("/")) ?? "";
}

function isLive(header: Header): boolean {
  return header.source === "live";
}

export function liveResultOf(log: Log, call: number): Header | undefined {
  return log.about(call, "result").find(isLive);
}

/** Finds this delivery's twin: without a call id, the nth delivery through one hook entry is the nth through another. */
function claimTwin(store: Store, draft: EventDraft, alike: readonly Header[]): Header | undefined {
  const entry = entryOf(draft.delivery);
  const others = alike.filter(
    (event) => entryOf(event.delivery) !== entry && draft.time - event.time < TWIN_WINDOW_MS,
  );
  for (const event of others.toReversed()) {
    const deliveries = store.cache
      .rows<[string]>("SELECT delivery FROM pairings WHERE seq = ?", event.seq)
      .flat();
    if (deliveries.includes(draft.delivery ?? "")) return event;
    if (deliveries.some((delivery) => entryOf(delivery) === entry)) continue;
    if (event.kind === "call" && liveResultOf(store.log, event.seq)) continue;
    store.cache.run("INSERT INTO pairings VALUES (?, ?)", event.seq, draft.delivery);
    return event;
  }
  return undefined;
}

/** The event that this very run of the hook made. */
export function findDelivered(log: Log, draft: EventDraft): Header | undefined {
  return log.repeatsOf(draft, LOOK_BACK).find((event) => event.delivery === draft.delivery);
}

/** A harness may make a refused call again under its old id. After an approval or a pause, that is a new call. */
function isRetryAfterWayOut(log: Log, earlier: Header, draft: EventDraft): boolean {
  if (!earlier.given?.blocked || earlier.delivery === draft.delivery) return false;
  return (["approval", "pause"] as const).some((kind) => [...log.notes(kind, earlier.seq)].length > 0);
}

/** The event that this delivery has already been recorded as. */
export function findRecorded(store: Store, draft: EventDraft): Header | undefined {
  const { log } = store;
  if (draft.kind === "call" && draft.callId !== undefined) {
    const same = log
      .sessionCallsWithId(draft, draft.callId)
      .find((call) => isLive(call) && call.inputKey === draft.inputKey);
    return same && isRetryAfterWayOut(log, same, draft) ? undefined : same;
  }
  const alike =
    draft.callId === undefined
      ? log.withInput(draft, draft.kind, draft.inputKey ?? "", LOOK_BACK)
      : log.repeatsOf(draft, LOOK_BACK);
  const retried = alike.find((event) => event.delivery === draft.delivery);
  if (retried) return retried;
  if (draft.callId !== undefined)
    return alike.find((event) => event.callId === draft.callId && event.outcome === draft.outcome);
  return store.despiteCache(() => claimTwin(store, draft, alike));
}

/** The live call that a result or a permission prompt is about. */
export function findCall(
  log: Log,
  { draft, hasInput }: Pick<Arrival, "draft" | "hasInput">,
): Header | undefined {
  if (draft.callId !== undefined) {
    const calls = log.sessionCallsWithId(draft, draft.callId).filter(isLive);
    const call = calls.find(({ inputKey }) => inputKey === draft.inputKey) ?? calls[0];
    if (call || !hasInput) return call;
  }
  const isOpen = (call: Header): boolean =>
    isLive(call) &&
    !call.given?.blocked &&
    (draft.callId === undefined || call.callId === undefined) &&
    !liveResultOf(log, call.seq);
  const candidates = hasInput
    ? log.withInput(draft, "call", draft.inputKey ?? "", LOOK_BACK)
    : log.latestCalls(draft, LOOK_BACK);
  return candidates.find(isOpen);
}

/** The imported copy of a live call. Import may read a call from the transcript just before the hook hears of it. */
export function findImportedCopy(log: Log, draft: EventDraft): Header | undefined {
  if (draft.callId === undefined) return undefined;
  const calls = log.sessionCallsWithId(draft, draft.callId);
  return calls.some(isLive) ? undefined : calls[0];
}
