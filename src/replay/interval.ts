import type { Interval } from "./replay.schema.ts";

const Z_95 = 1.959964;

export function shareOf(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

/** Wilson's 95% score interval. Unlike the normal approximation, it is wide when there are no hits. */
export function wilsonInterval(hits: number, trials: number): Interval {
  if (trials === 0) return { rate: 0, low: 0, high: 1 };
  const zSquared = Z_95 * Z_95;
  const centre = (hits + zSquared / 2) / (trials + zSquared);
  const spread = (Z_95 * Math.sqrt((hits * (trials - hits)) / trials + zSquared / 4)) / (trials + zSquared);
  return {
    rate: hits / trials,
    low: hits === 0 ? 0 : centre - spread,
    high: hits === trials ? 1 : centre + spread,
  };
}
