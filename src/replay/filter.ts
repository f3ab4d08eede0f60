import { InputError } from "../base/errors.ts";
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

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** `30m` or `2w` in milliseconds; undefined for anything else. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([smhdw])$/.exec(text.trim().toLowerCase()) ?? [];
  return amount === undefined ? undefined : Number(amount) * (UNIT_MS[unit] ?? 0);
}

/** Refuses an age such as `6m`, which some tools read as minutes and others as months. */
export function refuseMonthsOrMinutes(text: string): void {
  const amount = /^(\d+(?:\.\d+)?) ?m$/i.exec(text.trim())?.[1];
  if (amount === undefined) return;
  const [days, seconds] = [Math.round(Number(amount) * 30), Math.round(Number(amount) * 60)];
  throw new InputError(
    `"${text}" could mean months or minutes: write ${days}d for months, or ${seconds}s for minutes.`,
  );
}

/** A date (in local time, unless it names a zone), or an age counted back from `now`. */
export function parseMoment(text: string, now: number): number {
  if (text.includes("M")) refuseMonthsOrMinutes(text);
  const age = parseDuration(text);
  if (age !== undefined) return now - age;
  const [, day = "", clock = "00:00", zone = ""] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:?\d\d)?)?$/i.exec(text.trim()) ?? [];
  const time = Date.parse(`${day}T${clock}${zone}`);
  // Date.parse reads 30 February as a day in March.
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InputError(`"${text}" is neither a date such as 2026-11-01 nor an age such as 30d.`);
}
