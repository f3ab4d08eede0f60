// A hook payload on its way into the log: all that can be done before taking the write lock.
import { lstatSync } from "node:fs";
import type { Agent, Reading } from "../../agents/agent.ts";
import type { Action } from "../../event/action.ts";
import type { EventDraft, Facts } from "../../event/event.schema.ts";
import type { JsonObject } from "../../event/json.ts";
import { isKnown } from "../../event/partial-text.ts";
import type { AgentEventKind, Mode } from "../../event/vocabulary.ts";
import { shortDigest } from "../../home/home.ts";
import { actionsOf } from "../../shell/actions.ts";
import { contentsOf } from "../../step/reading.ts";
import type { Preparer, Unprepared } from "../prepare.ts";

/** Redacted, and plain JSON, so that it can wait in the spool as it is. */
export interface Arrival {
  readonly draft: EventDraft;
  /** Results of other calls that the same payload revealed. */
  readonly alsoEnded: readonly EventDraft[];
  /** Without its call's input a result or permission is paired by id, or else with the latest open call. */
  readonly hasInput: boolean;
  readonly canAsk: boolean;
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
}

const MAX_NAME_LENGTH = 512;
const MAX_PATHS_LOOKED_UP = 256;
const MAIN_AGENT_KINDS = new Set<AgentEventKind>(["session-start", "session-end", "prompt", "turn-end"]);
const PATH_EFFECTS = new Set(["read", "execute", "write", "download", "delete"]);

/** An id that SQLite gives back unchanged, and of a size that an index can hold. */
export function storableName(name: string): string {
  return name.length > MAX_NAME_LENGTH ? shortDigest(name) : Buffer.from(name).toString();
}

function existenceOf(actions: readonly Action[]): Facts["exists"] {
  const paths = new Set(
    actions
      .filter(({ effect, target }) => PATH_EFFECTS.has(effect) && isKnown(target))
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

export function arrivalOf(
  incoming: Incoming,
  preparer: Preparer,
): { arrival: Arrival; actions: readonly Action[] | undefined } {
  const { agent, reading, parent, place, mode, delivery } = incoming;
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
  });
  const { payload, facts, inputKey } = prepared;
  const actions = kind === "call" ? (prepared.actions ?? storedActionsOf(agent, payload, facts)) : undefined;
  const subagent = reading.subagent ?? (parent === undefined ? undefined : incoming.session);
  const common = {
    time: Date.now(),
    source: "live",
    mode,
    agent: agent.key,
    session: storableName(parent ?? incoming.session),
    subagent: subagent && storableName(subagent),
    delivery,
  } as const;
  const draft: EventDraft = {
    ...common,
    kind,
    callId: reading.callId && storableName(reading.callId),
    outcome: kind === "result" ? (ending?.outcome ?? "unknown") : undefined,
    inputKey,
    facts: actions ? { ...facts, exists: existenceOf(actions) } : facts,
    payload,
  };
  const alsoEnded = (reading.alsoEnded ?? []).map((ended): EventDraft => {
    const callId = storableName(ended.callId);
    return {
      ...common,
      kind: "result",
      callId,
      outcome: ended.outcome,
      facts: preparer.endingFacts(ended),
      payload: {},
    };
  });
  const hasInput = reading.tool !== undefined && reading.input !== undefined;
  return { arrival: { draft, alsoEnded, hasInput, canAsk: agent.canAsk(incoming.payload) }, actions };
}
