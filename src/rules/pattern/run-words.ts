// The entries of `run`, read by the program table just as commands are.
import { parse as parseShellWords } from "shell-quote";
import { appendTo, entryOf } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { isKnown } from "../../event/partial-text.ts";
import type { ProgramTable } from "../../shell/table.ts";
import { isListed, type ParsedWords, parseWords, programsMeantBy } from "../../shell/words.ts";
import { expandBraces } from "../glob/tokens.ts";
import { listOf, type OneOrMany } from "../rule-file.ts";

const PLAIN_WORDS = /^[\w*?{},.:=+@/-]+( [\w*?{},.:=+@/-]+)*$/;

export function splitRun(run: string): string[] {
  if (PLAIN_WORDS.test(run)) return run.split(" ");
  return parseShellWords(run, (name) => `$${name}`).map((word) => {
    if (typeof word === "string") return word;
    if ("pattern" in word) return word.pattern;
    const found = "op" in word ? word.op : "#";
    throw new InputError(`\`run\` names one command, so it cannot hold an unquoted ${found}.`);
  });
}

const MAX_SPELLINGS = 1000;

/**
 * Writes out the braces around programs, subcommands and flags, since the table knows each by its name:
 * `{npm,pnpm} i -g` is `npm i -g` and `pnpm i -g`. Other braces stay globs.
 */
export function spellingsOf(run: string, table: ProgramTable): string[] {
  if (!run.includes("{")) return [run];
  const quoteAt = run.search(/\S*['"\\]|$/);
  let spellings: string[][] = [[]];
  for (const word of run.slice(0, quoteAt).split(" ").filter(Boolean)) {
    const choices = spellings.length < MAX_SPELLINGS ? expandBraces(word) : [word];
    spellings = spellings.flatMap((before) => {
      const isNamed = (choice: string): boolean => choice[0] === "-" || isListed([...before, choice], table);
      const isWrittenOut = choices.length > 1 && choices.length * spellings.length <= MAX_SPELLINGS;
      return (isWrittenOut && choices.some(isNamed) ? choices : [word]).map((choice) => [...before, choice]);
    });
  }
  return spellings.map((words) => [...words, run.slice(quoteAt)].join(" ").trim());
}

const runsRead = new WeakMap<ProgramTable, Map<string, ParsedWords>>();

function readSpelling(run: string, table: ProgramTable): ParsedWords {
  const known = runsRead.get(table) ?? new Map<string, ParsedWords>();
  runsRead.set(table, known);
  return entryOf(known, run, () => parseWords(splitRun(run), table));
}

/** The words of each command that the entries name. */
export function readRuns(runs: OneOrMany<string>, table: ProgramTable): ParsedWords[] {
  return listOf(runs).flatMap((run) => spellingsOf(run, table).map((one) => readSpelling(one, table)));
}

/** The entries, by how many arguments each names. A `*` only holds a place, so the count ends there. */
export function byNamedArguments(runs: OneOrMany<string>, table: ProgramTable): Map<number, string[]> {
  const groups = new Map<number, string[]>();
  for (const run of listOf(runs).flatMap((one) => spellingsOf(one, table))) {
    const { args } = readSpelling(run, table);
    appendTo(groups, args.includes("*") ? args.indexOf("*") : args.length, run);
  }
  return groups;
}

/** A program's name, or several in braces. With a wildcard or a path, the first word may name any program. */
const NAMED_PROGRAMS = /^[\w{},.+-]+(?= |$)/;

/** Gives the entries that may name a program. For one program it is always the same list. */
export function indexRuns(
  runs: OneOrMany<string>,
  table: ProgramTable,
): (program: string) => readonly string[] {
  const all = listOf(runs);
  const open = all.filter((run) => !NAMED_PROGRAMS.test(run));
  const byProgram = new Map<string, string[]>();
  for (const run of all) {
    const word = NAMED_PROGRAMS.exec(run)?.[0];
    for (const name of word ? expandBraces(word) : []) {
      for (const program of programsMeantBy(name, table)) {
        const list = entryOf(byProgram, program, () => [...open]);
        if (list.at(-1) !== run) list.push(run);
      }
    }
  }
  return (program) => byProgram.get(program) ?? (isKnown(program) ? open : all);
}
