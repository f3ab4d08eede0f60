const MILLISECONDS: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

export const DURATION = /^(\d{1,9}(?:\.\d{1,9})?) ?(ms|[smhdw])$/;

/** `30m` in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const [, amount, unit = ""] = DURATION.exec(text) ?? [];
  const size = MILLISECONDS[unit];
  return size && Number(amount) * size;
}
