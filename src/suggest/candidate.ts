import type { ClauseDefinition, Pattern, RuleDefinition } from "../rules/rule-file.ts";
import type { RuleResult } from "../replay/replay.schema.ts";
import type { Evidence } from "./suggest.schema.ts";

export const SUGGESTION_KINDS = [
  "instruction",
  "exception",
  "rejected",
  "order",
  "library",
  "closed-set",
  "ceiling",
] as const;
export type SuggestionKind = (typeof SUGGESTION_KINDS)[number];

/** Why a candidate that passed its check is worth a look. */
export interface Merit extends Pick<Evidence, "summary" | "habit"> {
  /** From 0 to 1: how likely a maintainer is to want it. */
  readonly worth: number;
}

/** What `replay` says of a candidate: on earlier and later sessions together, and on the later ones alone. */
export interface Replayed {
  readonly all: RuleResult;
  readonly later: RuleResult;
}

/** A rule that a miner proposes. It becomes a suggestion only if its check passes. */
export interface Candidate {
  readonly kind: SuggestionKind;
  readonly rule: RuleDefinition;
  readonly sentence: string;
  /** Of the candidates that share a topic, only the best is shown by default. */
  readonly topic: string;
  readonly forUserFile?: boolean;
  /** For an exception: what it adds to the rule in force. */
  readonly except?: readonly Pattern[];
  /** This part of a rule in force does the same job, though perhaps in other words. */
  isCoveredBy?(clause: ClauseDefinition): boolean;
  check(replayed: Replayed): Merit | undefined;
}

/** The calls that a rule refuses and the turns that it sends back. */
export function firingsOf({ refused, sentBack }: Pick<RuleResult, "refused" | "sentBack">): number {
  return refused + sentBack;
}

/** A rule id from recorded words. */
export function idFrom(...parts: readonly string[]): string {
  const text = parts.join(" ").toLowerCase();
  const words = text.match(/[a-z0-9]+/g) ?? [];
  return words.slice(0, 12).join("-");
}

/** A list of one reads better as the item alone. */
export function oneOrMany<Item>(items: readonly Item[]): Item | readonly Item[] {
  return items.length === 1 && items[0] !== undefined ? items[0] : items;
}

export function quoted(name: string): string {
  return `\`${name}\``;
}
