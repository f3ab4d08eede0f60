// A hook payload on its way into the log: all that can be done before taking the write lock.
import { lstatSync } from "node:fs";
import type { Agent, Reading } from "../../agents/agent.ts";
import { advance } from "../../engine/engine.ts";
import { memoryState } from "../../engine/state.ts";
import type { Action } from "../../event/action.ts";
import type { EventDraft, Facts } from "../../event/event.schema.ts";
import type { JsonObject } from "../../base/json.ts";
import { isKnown } from "../../event/partial-text.ts";
import type { AgentEventKind, Mode } from "../../event/vocabulary.ts";
import { storableName } from "../../log/rows.ts";
import { actionsOf } from "../../shell/actions.ts";
import { contentsOf } from "../../step/reading.ts";
import { stepsOfEvent } from "../../step/steps.ts";
import { withoutLongParts } from "../../prepare/clip.ts";
import type { Preparer, Unprepared } from "../../prepare/prepare.ts";
import { withinDeadline } from "../../base/deadline.ts";
import type { RulesInForce } from "./rules-in-force.ts";

/** Redacted, and plain JSON, so that it can wait in the spool as it is. */
export interface Arrival {
  readonly draft: EventDraft;
  /** Results of other calls that the same payload revealed. */
  readonly alsoEnded: readonly EventDraft[];
  /** Without its call's input a result or permission is paired by id, or else with the latest open call. */
  readonly hasInput: boolean;
  readonly canAsk: boolean;
  /** Why a pass by the rules would not show that the call is clean. */
  readonly doubt?: string | undefined;
}

export interface Parsed {
  readonly arrival: Arrival;
  /** A call's. */
  readonly actions: readonly Action[] | undefined;
}

export interface Incoming {
  readonly agent: Agent;
  readonly payload: JsonObject;
  readonly reading: Reading;
  readonly session: string;
  /** The main session, where `session` is a subagent's own. */
  readonly parent: string | undefined;
  readonly place: Unprepared["place"];
  readonly mode: Mode;
  readonly delivery: string;
  readonly doubt?: string | undefined;
  /** Parts of the payload were left out, and they may have named a secret file. */
  readonly isPartial?: boolean;
}

/** With the waits for the lock and for earlier history, it stays within the 30 s that agents give the hook. */
const DEADLINE_MS = 6000;
const MAX_PATHS_LOOKED_UP = 256;
const MAIN_AGENT_KINDS = new Set<AgentEventKind>(["session-start", "session-end", "prompt", "turn-end"]);
const HOST_EFFECTS = new Set(["fetch", "send"]);

function existenceOf(actions: readonly Action[]): Facts["exists"] {
  const paths = new Set(
    actions
      .filter(({ effect, target }) => !HOST_EFFECTS.has(effect) && target !== "" && isKnown(target))
      .map(({ target }) => target),
  );
  const known = [...paths].slice(0, MAX_PATHS_LOOKED_UP).flatMap((path) => {
    try {
      return [[path, lstatSync(path, { throwIfNoEntry: false }) !== undefined] as const];
    } catch {
      return [];
    }
  });
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}

function storedActionsOf(agent: Agent, payload: JsonObject, { cwd, home, root }: Facts): Action[] {
  const { tool = "", input = null } = contentsOf({ agent: agent.key, source: "live", payload });
  return actionsOf(agent.neutral(tool, input).uses, { cwd, home, root });
}

type Origin = Pick<EventDraft, "time" | "source" | "mode" | "agent" | "session" | "subagent" | "delivery">;

function originOf({ agent, reading, session, parent, mode, delivery }: Incoming): Origin {
  const subagent = reading.subagent ?? (parent === undefined ? undefined : session);
  return {
    time: Date.now(),
    source: "live",
    mode,
    agent: agent.key,
    session: storableName(parent ?? session),
    subagent: subagent && storableName(subagent),
    delivery,
  };
}

export function arrivalOf(incoming: Incoming, preparer: Preparer): Parsed {
  const { agent, reading, parent, place, doubt } = incoming;
  const kind = parent !== undefined && MAIN_AGENT_KINDS.has(reading.kind) ? "other" : reading.kind;
  const ending =
    kind === "result" ? (agent.lookUpEnding?.(incoming.payload, reading) ?? reading.ending) : undefined;
  const prepared = preparer.prepare({
    agent,
    source: "live",
    kind,
    payload: incoming.payload,
    place,
    ending,
    tokens: reading.tokens,
    ofSecretFile: incoming.isPartial,
  });
  const { payload, facts, inputKey } = prepared;
  const actions = kind === "call" ? (prepared.actions ?? storedActionsOf(agent, payload, facts)) : undefined;
  const origin = originOf(incoming);
  const draft: EventDraft = {
    ...origin,
    kind,
    callId: reading.callId && storableName(reading.callId),
    outcome: kind === "result" ? (ending?.outcome ?? "unknown") : undefined,
    inputKey,
    facts: actions ? { ...facts, exists: existenceOf(actions) } : facts,
    payload,
  };
  const alsoEnded = (reading.alsoEnded ?? []).map((ended): EventDraft => ({
    ...origin,
    kind: "result",
    callId: storableName(ended.callId),
    outcome: ended.outcome,
    facts: preparer.endingFacts(ended),
    payload: {},
  }));
  const hasInput = reading.tool !== undefined && reading.input !== undefined;
  return { arrival: { draft, alsoEnded, hasInput, canAsk: agent.canAsk(incoming.payload), doubt }, actions };
}

/**
 * For a large payload, which could run the hook into the agent's timeout and so be let through. The rules are
 * tried on it too, since they will meet it under the lock and in later folds. If all that takes too long, the
 * event is recorded without its long parts, and in doubt.
 */
export function arrivalInTime(incoming: Incoming, preparer: Preparer, rules: RulesInForce): Parsed {
  const whole = withinDeadline(DEADLINE_MS, () => {
    const parsed = arrivalOf(incoming, preparer);
    const steps = stepsOfEvent({ ...parsed.arrival.draft, seq: 1, hash: "" }, parsed.actions);
    for (const step of steps) advance(rules.usersRules(), memoryState(), step);
    return parsed;
  });
  if (whole) return whole;
  const payload = withoutLongParts(incoming.payload);
  const doubt = `reading it took more than ${DEADLINE_MS / 1000} seconds`;
  const reading = incoming.agent.read(payload);
  return arrivalOf({ ...incoming, payload, reading, doubt, isPartial: true }, preparer);
}
