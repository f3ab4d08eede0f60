// For explanations: the latest action that fitted a condition's pattern, but did not end as it asks.
import type { KeyedCounter } from "../rules/rule-set.ts";
import type { State } from "./state.ts";

export interface Miss {
  readonly at: number;
  readonly why: "failed" | "line failed" | "hidden" | "unreported" | "output";
}

export function noteMiss(
  state: State,
  scope: string,
  counter: KeyedCounter,
  keys: readonly string[],
  miss: Miss,
): void {
  for (const key of keys) state.set(scope, `${counter.name}!${key}`, miss);
}

export function latestMiss(
  state: State,
  scope: string,
  counter: KeyedCounter,
  key: string,
): Miss | undefined {
  return state.get(scope, `${counter.name}!${key}`) as Miss | undefined;
}
