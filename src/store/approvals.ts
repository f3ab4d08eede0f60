// What `hindcast approve` lets through: one call once, or for a while all that certain rules refuse in a session.
import { asList, asNumber } from "../base/json.ts";
import type { Event, EventDraft } from "../event/event.schema.ts";
import { PROJECT, type Log, type SessionName } from "../log/log.ts";
import type { Header } from "../log/rows.ts";
import type { Ruling } from "./live/ruling.ts";

/** The `inputKey` of an approval that holds for a while. The others have their call's. */
export const TIMED_APPROVAL = "timed";
const LOOK_BACK = 64;

export interface TimedApproval extends SessionName {
  readonly seq: number;
  readonly until: number;
  /** Empty where it was given for a call that hindcast could not judge. It then covers such calls. */
  readonly rules: readonly string[];
}

function isOfSession(event: SessionName | undefined, { agent, session }: SessionName): boolean {
  return event?.agent === agent && event.session === session;
}

/** An approval that this call has not used up yet. It holds for the same input in the same session. */
function openApprovalFor(log: Log, call: SessionName & Pick<Header, "inputKey">): number | undefined {
  const inputKey = call.inputKey ?? "";
  const approval = log
    .withInput(PROJECT, "approval", inputKey, LOOK_BACK)
    .find(({ about = 0 }) => isOfSession(log.header(about), call));
  if (!approval) return undefined;
  const isUsed = log
    .withInput(call, "call", inputKey, -1)
    .some(({ given }) => given?.approval === approval.seq);
  return isUsed ? undefined : approval.seq;
}

/** The approvals that still hold at `time`, newest first. */
export function timedApprovalsAt(log: Log, time: number): TimedApproval[] {
  return log.withInput(PROJECT, "approval", TIMED_APPROVAL, LOOK_BACK).flatMap(({ seq, about = 0 }) => {
    const payload = log.event(seq)?.payload;
    const until = asNumber(payload?.until) ?? 0;
    const call = until > time ? log.header(about) : undefined;
    const rules = asList(payload?.rules).map(String);
    return call ? [{ seq, until, rules, agent: call.agent, session: call.session }] : [];
  });
}

/** The latest timed approval that bears on this refusal, if together they cover all of its grounds. */
function timedApprovalFor(
  log: Log,
  call: SessionName,
  { grounds }: Pick<Ruling, "grounds">,
): number | undefined {
  const approvals = timedApprovalsAt(log, Date.now()).filter((approval) => isOfSession(approval, call));
  if (!grounds) return approvals.find(({ rules }) => rules.length === 0)?.seq;
  const covering = grounds.map(({ rule }) => approvals.find(({ rules }) => rules.includes(rule))?.seq);
  return covering.includes(undefined) ? undefined : Math.max(...(covering as number[]));
}

/** The approval that lets a refused call through. `waiting` are the events in the spool, which may have used one. */
export function approvalFor(
  log: Log,
  call: EventDraft,
  refusal: Ruling,
  waiting: readonly Event[],
): number | undefined {
  const single = openApprovalFor(log, call);
  const isOpen = single !== undefined && !waiting.some(({ given }) => given?.approval === single);
  return isOpen ? single : timedApprovalFor(log, call, refusal);
}
