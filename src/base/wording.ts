// Intl is left out on purpose: loading its data costs more than a small command's whole work.

export function number(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `3 calls`, `1 call`. */
export function count(value: number, noun: string, plural = `${noun}s`): string {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

export function percent(part: number, whole: number): string {
  if (whole === 0) return "-";
  const value = (100 * part) / whole;
  if (value === 0 || value >= 10) return `${Math.round(value)}%`;
  if (value < 0.01) return "<0.01%";
  return `${value.toFixed(value >= 1 ? 1 : 2)}%`;
}

/** `a, b or c`, and no more than a reader can take in. */
export function inWords(items: readonly string[], conjunction: "and" | "or", limit = 4): string {
  const shown =
    items.length > limit ? [...items.slice(0, limit - 1), `${items.length - limit + 1} more`] : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}
