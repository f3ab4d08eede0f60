// A project's rule file may have come with a cloned repository. Linear matching is not enough to keep it from
// stalling the hook, and with it the user's own rules: many patterns times a long call is still slow.

/** One unit is about one state of a glob on one character. This many take well under a second. */
const PROJECT_ALLOWANCE = 3e7;

class Exhausted extends Error {}

let left = Infinity;

export function spend(units: number): void {
  if ((left -= units) < 0) throw new Exhausted();
}

/** Runs a project's patterns on one step. Undefined if they cost too much. */
export function withAllowance<Result>(work: () => Result): Result | undefined {
  const before = left;
  left = PROJECT_ALLOWANCE;
  try {
    return work();
  } catch (error) {
    if (error instanceof Exhausted) return undefined;
    throw error;
  } finally {
    left = before;
  }
}
