import type { ReportResult } from "../../../replay/report.schema.ts";

const DAY_MS = 86_400_000;
const WEEK = 7;
const MOST_PERIODS = 100;

export interface Period {
  readonly name: string;
  readonly first: string;
  readonly last: string;
  calls: number;
  refused: number;
  blocked: number;
}

// Days are only names here, so they are counted in UTC, where each has the same length.
const dayNumber = (day: string): number => Date.parse(day) / DAY_MS;
const dayName = (day: number): string => new Date(day * DAY_MS).toISOString().split("T")[0] ?? "";

/** Equal periods from the first day to the last, quiet ones included: days, or whole weeks if those are too many. */
export function periodsOf(byDay: ReportResult["byDay"]): { periods: Period[]; unit: string } {
  const days = byDay.filter(({ day }) => Number.isFinite(dayNumber(day)));
  const start = dayNumber(days[0]?.day ?? "");
  const end = dayNumber(days.at(-1)?.day ?? "");
  const span = end - start + 1;
  const weeks = Math.ceil(span / (WEEK * MOST_PERIODS));
  const length = span <= MOST_PERIODS ? 1 : WEEK * weeks;
  const periods: Period[] = [];
  for (let day = start; day <= end; day += length) {
    const first = dayName(day);
    const last = dayName(Math.min(day + length - 1, end));
    periods.push({
      name: first === last ? first : `${first} to ${last}`,
      first,
      last,
      calls: 0,
      refused: 0,
      blocked: 0,
    });
  }
  for (const { day, calls, refused, blocked } of days) {
    const period = periods[Math.floor((dayNumber(day) - start) / length)];
    if (!period) continue;
    period.calls += calls;
    period.refused += refused;
    period.blocked += blocked;
  }
  return { periods, unit: length === 1 ? "each day" : weeks === 1 ? "each week" : `every ${weeks} weeks` };
}
