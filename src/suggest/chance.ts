/**
 * How surprising it is that `hits` of `trials` came up where chance alone would give `expected`: minus
 * the logarithm of the binomial probability of so many or more. It takes all trials to have equal odds.
 * Where they differ the true surprise is greater (Hoeffding, 1956), so this never overstates it.
 */
export function surprise(hits: number, trials: number, expected: number): number {
  if (hits < expected + 1) return 0;
  const odds = expected / trials;
  let logOfExactly = hits * Math.log(odds) + (trials - hits) * Math.log1p(-odds);
  for (let miss = 1; miss <= trials - hits; miss++) logOfExactly += Math.log((hits + miss) / miss);
  // The chances of more hits, each as a multiple of the chance of exactly `hits`.
  let [term, tail] = [1, 1];
  for (let more = hits; more < trials; more++) {
    term *= ((trials - more) / (more + 1)) * (odds / (1 - odds));
    tail += term;
  }
  return -logOfExactly - Math.log(tail);
}

/** The surprise of something that chance brings about once in `times`. */
export function oneIn(times: number): number {
  return Math.log(times);
}
