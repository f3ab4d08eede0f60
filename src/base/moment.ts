import { parseDuration } from "./duration.ts";
import { InputError } from "./errors.ts";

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
  const age = parseDuration(text.trim().toLowerCase());
  if (age !== undefined) return now - age;
  const [, day = "", clock = "00:00", zone = ""] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:?\d\d)?)?$/i.exec(text.trim()) ?? [];
  const time = Date.parse(`${day}T${clock}${zone}`);
  // Date.parse reads 30 February as a day in March.
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InputError(`"${text}" is neither a date such as 2026-11-01 nor an age such as 30d.`);
}
