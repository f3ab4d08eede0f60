import type { Checked } from "./checking.ts";

const SHOWN = 5;
/** A finding of less worth than this is shown only with `--all`. */
const LEAST_WORTH = 0.5;

function byWorth(passed: readonly Checked[]): Checked[] {
  return passed.toSorted((a, b) => b.finding.worth - a.finding.worth);
}

function firstOfEach(passed: readonly Checked[], key: "topic" | "kind"): Checked[] {
  return passed.filter(
    (one) => passed.find(({ candidate }) => candidate[key] === one.candidate[key]) === one,
  );
}

/** The best of each kind, then the best of the rest. Weak findings are left out, even if few remain. */
export function worthShowing(passed: readonly Checked[]): Checked[] {
  const worthy = byWorth(passed).filter(({ finding }) => finding.worth >= LEAST_WORTH);
  const distinct = firstOfEach(worthy, "topic");
  return byWorth([...new Set([...firstOfEach(distinct, "kind"), ...distinct])].slice(0, SHOWN));
}

/** All of them: those shown by default, then the others by their worth. */
export function ranked(passed: readonly Checked[]): Checked[] {
  return [...new Set([...worthShowing(passed), ...byWorth(passed)])];
}
