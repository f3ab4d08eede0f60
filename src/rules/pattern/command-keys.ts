// The pattern keys that look at a command's words: run, options, args, env and via.
import { parse as parseShellWords } from "shell-quote";
import type { Command, Option } from "../../event/action.ts";
import { appendTo } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { ANY_TEXT, isKnown } from "../../event/partial-text.ts";
import type { ProgramTable } from "../../shell/table.ts";
import { optionName, parseWords, subcommandsOf } from "../../shell/words.ts";
import { spend } from "../effort.ts";
import { compileGlob, compileText, type TextMatcher } from "../glob/text.ts";
import { lazily } from "../../base/lazily.ts";
import { alternativesOf, listOf } from "../rule-file.ts";
import type { NamedTests, OneOrMany, TextTest, ValueTest } from "../rule-file.ts";
import { and, every, MAYBE, NO, not, or, some, YES, type Truth } from "../truth.ts";
import {
  ALWAYS,
  anyMatcher,
  both,
  UNSURE,
  type ActionTest,
  type MatchContext,
  type Matcher,
} from "./matcher.ts";
import { isUnreadable } from "./target-keys.ts";

export interface RunWords {
  readonly program: string;
  readonly args: readonly string[];
  readonly options: readonly Option[];
}

/** Code that could not be read has a program but no command, and could be any command. */
function commandMatcher(test: (command: Command) => Truth): Matcher {
  return (kind) => {
    if (kind.program === "") return undefined;
    return ({ command }) => (command ? test(command) : MAYBE);
  };
}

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

const runsRead = new WeakMap<ProgramTable, Map<string, RunWords>>();

export function readRun(run: string, table: ProgramTable): RunWords {
  const known = runsRead.get(table) ?? new Map<string, RunWords>();
  const words = known.get(run) ?? parseWords(splitRun(run), table);
  runsRead.set(table, known.set(run, words));
  return words;
}

/** The entries of `run`, by how many arguments each names. A `*` only holds a place, so the count ends there. */
export function byNamedArguments(runs: OneOrMany<string>, table: ProgramTable): Map<number, string[]> {
  const groups = new Map<number, string[]>();
  for (const run of listOf(runs)) {
    const { args } = readRun(run, table);
    appendTo(groups, args.includes("*") ? args.indexOf("*") : args.length, run);
  }
  return groups;
}

/** `--dry-run=false` is no dry run. */
const isOn: TextMatcher = (value) => (value === "false" ? NO : YES);

/** An unknown word such as `$FLAGS` may be any flag. It is never taken for one that would excuse the command. */
function hasOption(command: Command, name: string, value: TextMatcher, excuses: boolean): Truth {
  let truth: Truth = NO;
  for (const option of command.options) {
    if (option.name === name) truth = or(truth, value(option.value ?? ""));
    else if (!excuses && !isKnown(option.name)) truth = or(truth, MAYBE);
  }
  return truth;
}

function wordsTest(run: RunWords, excuses: boolean): (command: Command) => Truth {
  const args = run.args.map(compileGlob);
  const options = run.options.map(({ name, value }) => ({ name, value: value ? compileGlob(value) : isOn }));
  return (command) => {
    let truth: Truth = YES;
    for (let at = 0; at < args.length && truth !== NO; at++) {
      const arg = command.args[at];
      // `git "$@"` may be any git command, flags and all.
      if (arg === ANY_TEXT && args[at]?.(arg) === MAYBE && at === command.args.length - 1) return MAYBE;
      truth = arg === undefined ? NO : and(truth, args[at]?.(arg) ?? NO);
    }
    for (const { name, value } of options) {
      if (truth !== NO) truth = and(truth, hasOption(command, name, value, excuses));
    }
    return truth;
  };
}

function wordsMatcher(run: RunWords, excuses: boolean): Matcher {
  const fitsProgram = compileGlob(run.program);
  const test = lazily((): ActionTest => {
    if (run.args.length === 0 && run.options.length === 0) return ALWAYS;
    const fitsFirst = compileGlob(run.args[0] ?? "*");
    const fitsWords = wordsTest(run, excuses);
    return (action) => {
      const { firstArg } = action;
      const first = firstArg === undefined ? MAYBE : fitsFirst(firstArg);
      if (first === NO || (first === YES && run.args.length === 1 && run.options.length === 0)) return first;
      const { command } = action;
      return command ? fitsWords(command) : MAYBE;
    };
  });
  return ({ program }) => {
    const truth = program === "" ? NO : fitsProgram(program);
    if (truth === NO) return undefined;
    if (truth === YES) return test();
    // `eval "$X"` and a bare `$X` may be a whole command line.
    const fitsWords = both(UNSURE, test());
    return (action, step, actions) => (isUnreadable(action) ? MAYBE : fitsWords(action, step, actions));
  };
}

export function runMatcher(runs: OneOrMany<string>, { table, excuses }: MatchContext): Matcher {
  return anyMatcher(listOf(runs).map((run) => wordsMatcher(readRun(run, table), excuses)));
}

/** Fits by the program and subcommands alone: any `git push` for `git push --force origin`. */
export function runFamilyMatcher(runs: OneOrMany<string>, { table, excuses }: MatchContext): Matcher {
  const words = listOf(runs).map((run) => readRun(run, table));
  return anyMatcher(
    words.map((run) => wordsMatcher({ ...run, args: subcommandsOf(run, table), options: [] }, excuses)),
  );
}

export function argsMatcher(
  entries: OneOrMany<TextTest>,
  { namedArguments: skipped }: MatchContext,
): Matcher {
  const fits = compileText(entries);
  return commandMatcher(({ args }) => some(skipped > 0 ? args.slice(skipped) : args, fits));
}

export function viaMatcher(entries: OneOrMany<TextTest>): Matcher {
  const fits = compileText(entries);
  return commandMatcher(({ via }) => some(via, fits));
}

/** Every name must hold a value that fits; or with `false`, hold none. */
export function namedValuesTest<Subject>(
  tests: NamedTests,
  finderOf: (name: string, fits: TextMatcher, test: ValueTest) => (subject: Subject) => Truth,
): (subject: Subject) => Truth {
  const alternatives = alternativesOf(tests).map((all) =>
    Object.entries(all).map(([name, test]) => {
      const find = finderOf(name, typeof test === "boolean" ? isOn : compileText(test), test);
      return test === false ? (subject: Subject) => not(find(subject)) : find;
    }),
  );
  return (subject) => {
    spend(alternatives.length);
    return some(alternatives, (finders) => every(finders, (find) => find(subject)));
  };
}

export function optionsMatcher(options: NamedTests, { table, excuses }: MatchContext): Matcher {
  return commandMatcher(
    namedValuesTest(options, (spelled, fits, test) => (command) => {
      if (command.options.length === 0) return NO;
      // The program and its subcommand may each have an option of this letter, as with `git -c`.
      const names = [command.args, []].map((args) => optionName(command.program, args, spelled, table));
      return some(names, (name) => hasOption(command, name, fits, excuses !== (test === false)));
    }),
  );
}

export function envMatcher(env: NamedTests): Matcher {
  return commandMatcher(
    namedValuesTest(env, (glob, fits) => {
      const fitsName = compileGlob(glob);
      return (command) =>
        some(Object.entries(command.env), ([name, value]) => and(fitsName(name), fits(value)));
    }),
  );
}
