import { agentByKey, AGENTS } from "../agents/list.ts";
import { sum } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import { parseMoment } from "../base/moment.ts";
import type { History, SessionSummary } from "../event/history.ts";
import type { Session } from "../event/step.ts";
import type { ProjectChoice } from "../store/projects.ts";

/** Which history to read. With nothing set, all that is stored for the project in the current folder. */
export interface Selection extends ProjectChoice {
  /** A date (`2026-11-01`) or an age (`30d`). Earlier calls still count as history for later ones. */
  readonly since?: string | undefined;
  readonly agent?: string | undefined;
  /** A session's id, or its start. */
  readonly session?: string | undefined;
  /** Transcripts or exports to read in place of the log. Nothing is stored. */
  readonly from?: readonly string[] | undefined;
}

/** Which steps a result counts. The rules still see the others, since later verdicts depend on them. */
export interface Filter {
  /** Milliseconds since 1970, or `-Infinity`. */
  readonly since: number;
  includes(session: Session): boolean;
}

export function filterFor({ since, agent, session }: Selection): Filter {
  const key = agent?.toLowerCase();
  if (key !== undefined && !agentByKey(key)) {
    throw new InputError(
      `There is no agent "${agent}"; the agents are ${AGENTS.map((known) => known.key).join(", ")} and generic.`,
    );
  }
  return {
    since: since === undefined ? -Infinity : parseMoment(since, Date.now()),
    includes: ({ agent: own, id }) => own === (key ?? own) && id.startsWith(session ?? ""),
  };
}

/** The sessions that may have a counted step, oldest first. */
export function sessionsIn(history: History, filter: Filter): SessionSummary[] {
  return history
    .sessions()
    .filter(({ session, lastTime }) => lastTime >= filter.since && filter.includes(session));
}

export function callsIn(sessions: readonly SessionSummary[]): number {
  return sum(sessions, ({ calls }) => calls);
}
