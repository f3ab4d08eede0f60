// Local time throughout, and no Intl: loading its data costs more than a small command's whole work.

function twoDigits(value: number): string {
  return String(value).padStart(2, "0");
}

/** `2026-11-01`. */
export function dayOf(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

/** `14:05:09`. */
export function clockOf(time: number): string {
  const date = new Date(time);
  return [date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(":");
}

/** `2026-11-01 14:05`. */
export function minuteOf(time: number): string {
  return `${dayOf(time)} ${clockOf(time).slice(0, 5)}`;
}

/** The first moment of the day that holds `time`, or of a later day. */
export function startOfDay(time: number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** `until 14:05`, with the date if that is not today. */
export function untilText(time: number): string {
  return `until ${dayOf(time) === dayOf(Date.now()) ? clockOf(time).slice(0, 5) : minuteOf(time)}`;
}
