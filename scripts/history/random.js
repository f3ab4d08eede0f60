/** A small seeded generator (mulberry32), so that a history is the same on every run. */
export function seededRandom(seed) {
  let state = seed >>> 0;

  function fraction() {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  const hex = (length) => Array.from({ length }, () => between(0, 15).toString(16)).join("");

  function shuffled(items) {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = between(0, last);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }

  return {
    between,
    hex,
    shuffled,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`,
  };
}
