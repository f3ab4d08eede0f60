import type { OneOrMany } from "./rule-file.ts";

export type KeyPath = readonly (string | number)[];

/** A fault at one place in a rule file. document.ts turns the place into a line and column. */
export class Problem extends Error {
  readonly path: KeyPath;
  /** The fault is the key at that path, not its value. */
  readonly isInKey: boolean;

  constructor(path: KeyPath, message: string, isInKey = false) {
    super(message);
    this.path = path;
    this.isInKey = isInKey;
  }
}

/** Edits between two words, a swap of neighbours being one. */
function distance(one: string, other: string): number {
  const rows = [Array.from({ length: other.length + 1 }, (_, column) => column)];
  const cell = (row: number, column: number): number => rows[row]?.[column] ?? Infinity;
  for (let row = 1; row <= one.length; row++) {
    const costs = [row];
    rows.push(costs);
    for (let column = 1; column <= other.length; column++) {
      const isSwap = one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      const change = cell(row - 1, column - 1) + (one[row - 1] === other[column - 1] ? 0 : 1);
      const swap = isSwap ? cell(row - 2, column - 2) + 1 : Infinity;
      costs.push(Math.min(cell(row - 1, column) + 1, cell(row, column - 1) + 1, change, swap));
    }
  }
  return cell(one.length, other.length);
}

/** Words that people bring from other tools, and what they are called here. */
const SYNONYMS = new Map([
  ...["command", "commands", "cmd", "program"].map((word) => [word, "run"] as const),
  ...["reason", "message", "description"].map((word) => [word, "why"] as const),
  ...["unless", "exclude", "not"].map((word) => [word, "except"] as const),
  ...["block", "refuse", "forbid"].map((word) => [word, "deny"] as const),
  ...["url", "domain"].map((word) => [word, "host"] as const),
  ...["when", "if"].map((word) => [word, "match"] as const),
  ...["extends", "include"].map((word) => [word, "use"] as const),
  ["flags", "options"],
  ["name", "id"],
  ["max", "calls"],
]);

export function closest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  const synonym = SYNONYMS.get(typed);
  if (synonym && choices.includes(synonym)) return synonym;
  const [best] = choices
    .map((choice) => ({ choice, edits: distance(typed, choice.toLowerCase()) }))
    .sort((one, other) => one.edits - other.edits);
  if (best && best.edits <= Math.max(typed.length > 3 ? 2 : 1, typed.length / 4)) return best.choice;
  return typed.length > 3 ? choices.find((choice) => choice.includes(typed)) : undefined;
}

/** The end of a sentence about a word that is not among the choices. */
export function didYouMean(word: string, choices: readonly string[], otherwise: string): string {
  const guess = closest(word, choices);
  return guess ? `did you mean \`${guess}\`?` : otherwise;
}

/** Each item of a value that may be a list, with its place in the file. */
export function entriesOf<Item>(value: OneOrMany<Item> | undefined, path: KeyPath): [Item, KeyPath][] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value.map((item, at) => [item, [...path, at]]) : [[value as Item, path]];
}
