import type { Session } from "../event/step.ts";

/** Which steps a result counts. The others are still folded, since later verdicts depend on them. */
export interface Filter {
  /** Milliseconds since 1970. */
  readonly since?: number | undefined;
  readonly agent?: string | undefined;
  /** A session's id, or its start. */
  readonly session?: string | undefined;
  includes(session: Session): boolean;
}

export function filterOf(choice: Omit<Filter, "includes">): Filter {
  const { since, agent, session: prefix } = choice;
  return {
    since,
    agent,
    session: prefix,
    includes: (session) =>
      (agent === undefined || session.agent === agent) &&
      (prefix === undefined || session.id.startsWith(prefix)),
  };
}
