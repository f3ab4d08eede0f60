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
