// Reads the table of summaries: which entries speak for a command, and what each finds in an output.
import { appendTo } from "../base/collections.ts";
import { lazily } from "../base/lazily.ts";
import type { Action, Command } from "../event/action.ts";
import table from "./summaries.yaml";

export type CheckKind = "test" | "lint" | "format" | "build" | "any";

/** summaries.yaml explains the fields. */
export interface Summary {
  readonly runs: readonly string[];
  readonly checks?: CheckKind;
  readonly runsTasks?: true;
  readonly eachPart?: true;
  readonly passed?: readonly string[];
  readonly failed?: readonly string[];
  readonly unfinished?: readonly string[];
}

export const SUMMARIES = table as readonly Summary[];

const byProgram = lazily(() => {
  const index = new Map<string, { entry: number; words: string[] }[]>();
  for (const [entry, { runs }] of SUMMARIES.entries()) {
    for (const [program, ...words] of runs.map((run) => run.split(" ")))
      appendTo(index, program, { entry, words });
  }
  return index;
});

/** A quick test that decodes no command. It may say yes in vain. */
export function mayPrintSummary({ program, firstArg, effect }: Action): boolean {
  if (effect === "execute") return true;
  const isPossible = ([word]: string[]): boolean =>
    word === undefined ||
    firstArg === undefined ||
    word === firstArg ||
    word.startsWith("-") ||
    firstArg.startsWith("+");
  return (
    byProgram()
      .get(program)
      ?.some(({ words }) => isPossible(words)) ?? false
  );
}

/** The places in the table of the entries that name this command. */
export function summariesFor({ program, args, options }: Command): number[] {
  // `cargo +nightly test`
  const subcommands = args.filter((arg) => !arg.startsWith("+"));
  const has = (word: string, at: number): boolean =>
    word.startsWith("--") ? options.some(({ name }) => name === word.slice(2)) : subcommands[at] === word;
  return (byProgram().get(program) ?? []).filter(({ words }) => words.every(has)).map(({ entry }) => entry);
}

const KIND_WORDS: readonly [CheckKind, RegExp][] = [
  ["test", /test|spec\b|e2e|\bcov|\b(unit|integration|smoke)\b/i],
  ["lint", /lint|clippy|\bvet\b|style/i],
  ["format", /fmt|format|prettier/i],
  ["build", /build|compile|type-?check|types\b|\btsc\b/i],
  ["any", /(?<![a-z:-])(check|ci|verify|validate|all|qa|quality|pre-?(commit|push))\b/i],
];

/** What a task checks, going by its name: `test:unit` is a test. Undefined for `dev` or `deploy`. */
export function kindOfTask(name: string): CheckKind | undefined {
  if (/watch/i.test(name)) return undefined;
  const kinds = KIND_WORDS.filter(([, words]) => words.test(name));
  return kinds.length > 1 ? "any" : kinds[0]?.[0];
}

/** What a task runner puts before each line of a task: `[lint:go] `, `web:test: `, `packages/web test: `. */
const TASK_PREFIX = String.raw`(?:\[[\w:@/.-]+\] |[\w@/.-]+[: ][\w:-]+: )?`;

const regexes = new Map<readonly string[], RegExp>();

/** Where each line that fits ends. */
export function placesOf(sources: readonly string[] | undefined, text: string): number[] {
  if (!sources) return [];
  const regex =
    regexes.get(sources) ?? new RegExp(`^${TASK_PREFIX}[^\\S\\n]*(?:${sources.join("|")}).*`, "gm");
  regexes.set(sources, regex);
  const places: number[] = [];
  while (regex.test(text)) places.push(regex.lastIndex);
  return places;
}
