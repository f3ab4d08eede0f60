/** Three-valued logic: what is only partly known may or may not fit. */
export type Truth = typeof NO | typeof MAYBE | typeof YES;

export const NO = 0;
export const MAYBE = 1;
export const YES = 2;

export function truthOf(holds: boolean): Truth {
  return holds ? YES : NO;
}

export function and(left: Truth, right: Truth): Truth {
  return left < right ? left : right;
}

export function or(left: Truth, right: Truth): Truth {
  return left > right ? left : right;
}

export function not(truth: Truth): Truth {
  return (YES - truth) as Truth;
}

export function some<Item>(items: readonly Item[], test: (item: Item) => Truth): Truth {
  let truth: Truth = NO;
  for (const item of items) {
    truth = or(truth, test(item));
    if (truth === YES) break;
  }
  return truth;
}

export function every<Item>(items: readonly Item[], test: (item: Item) => Truth): Truth {
  let truth: Truth = YES;
  for (const item of items) {
    truth = and(truth, test(item));
    if (truth === NO) break;
  }
  return truth;
}
