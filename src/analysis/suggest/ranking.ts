import type { Suggestion } from "./suggest.schema.ts";

const SHOWN = 5;
/** A finding of less worth than this is shown only with `--all`. */
const LEAST_WORTH = 0.5;

export interface Rated {
  readonly suggestion: Suggestion;
  readonly worth: number;
  readonly topic: string;
}

function byWorth(rated: readonly Rated[]): Rated[] {
  return rated.toSorted((a, b) => b.worth - a.worth);
}

function firstOfEach(rated: readonly Rated[], keyOf: (one: Rated) => string): Rated[] {
  return rated.filter((one, index) => rated.findIndex((other) => keyOf(other) === keyOf(one)) === index);
}

/** The best of each kind, then the best of the rest. A place stays empty sooner than go to a weak one. */
export function worthShowing(rated: readonly Rated[]): Rated[] {
  const worthy = byWorth(rated).filter(({ worth }) => worth >= LEAST_WORTH);
  const distinct = firstOfEach(worthy, ({ topic }) => topic);
  const bestOfKinds = firstOfEach(distinct, ({ suggestion }) => suggestion.kind);
  return byWorth([...new Set([...bestOfKinds, ...distinct])].slice(0, SHOWN));
}

/** All of them: those shown by default, then the others by their worth. */
export function ranked(rated: readonly Rated[]): Rated[] {
  return [...new Set([...worthShowing(rated), ...byWorth(rated)])];
}
