/**
 * How surprising it is that `hits` of `trials` came up where chance alone would give `expected`.
 * The probability of so many is at most e to the minus this (the Chernoff-Hoeffding bound), also when
 * each trial has odds of its own.
 */
export function surprise(hits: number, trials: number, expected: number): number {
  if (hits <= expected) return 0;
  const misses = trials - hits;
  const ofMisses = misses === 0 ? 0 : misses * Math.log(misses / (trials - expected));
  return hits * Math.log(hits / expected) + ofMisses;
}

/** The surprise of something that chance brings about at most once in `times`. */
export function oneIn(times: number): number {
  return Math.log(times);
}
