// Keeps entries clear of what the rules are against.
import { entryOf } from "../base/collections.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import type { RuleSet } from "../rules/compile.ts";
import { compileGlob } from "../rules/glob/text.ts";
import { libraryEntries } from "../rules/library.ts";
import { readRuns } from "../rules/pattern/run-words.ts";
import { clausesOf, listOf, type ClauseDefinition } from "../rules/rule-file.ts";
import { YES } from "../rules/truth.ts";
import { actionsOf } from "../shell/actions.ts";
import { builtInTable } from "../shell/table.ts";
import { type ParsedWords, parseWords } from "../shell/words.ts";
import { matchesOf, onlyMatching } from "../suggest/matching.ts";
import type { Allowance } from "./policy.ts";

/** A ceiling on all calls is against none in particular, nor is a rule about a file that was just fetched. */
function isAgainstSomething({ match, limit, after }: ClauseDefinition): boolean {
  const isTied = limit !== undefined || listOf(after).some(({ same }) => same !== undefined);
  return !isTied || listOf(match).some((pattern) => pattern.run !== undefined);
}

const SCRIPT_RUNNER = /^((npm|pnpm|yarn|bun)( run)?|(uv|poetry) run)( --\S+)*$/;

/**
 * Leaves out a pattern such as `{ run: pnpm, args: db:reset }`, which is about a script's name. An offered prefix
 * has named its script already, and the words after it go to that script.
 */
function withoutScriptNames(clause: ClauseDefinition): ClauseDefinition[] {
  const match = listOf(clause.match).flatMap((pattern) => {
    if (pattern.args === undefined || pattern.run === undefined) return [pattern];
    const run = listOf(pattern.run).filter((words) => !SCRIPT_RUNNER.test(words));
    return run.length > 0 ? [{ ...pattern, run }] : [];
  });
  return match.length > 0 ? [{ ...clause, match }] : [];
}

function runsIn(clauses: readonly ClauseDefinition[]): ParsedWords[] {
  const runs = clauses.flatMap(({ match }) => listOf(match).flatMap(({ run }) => listOf(run)));
  return readRuns(runs, builtInTable);
}

/** Some command starts with these words and fits the pattern: `git push` and `git push --force`. */
function mayMeet(words: ParsedWords, run: ParsedWords): boolean {
  const fits = (glob: string | undefined, word: string): boolean =>
    glob === undefined || compileGlob(glob)(word) === YES;
  return fits(run.program, words.program) && words.args.every((word, index) => fits(run.args[index], word));
}

/** Conditions are left out: an entry stays in the settings whatever came before the call. */
export class Guard {
  readonly #rules: RuleSet;
  readonly #rulesOnPrefixes: RuleSet;
  readonly #runs: readonly ParsedWords[];
  readonly #widened = new Map<string, boolean>();

  constructor(inForce: RuleSet) {
    const rules = inForce.rules.map(({ id, definition }) => ({
      id,
      also: clausesOf(definition).filter(isAgainstSomething),
    }));
    this.#rules = onlyMatching(rules);
    const onPrefixes = rules.map(({ id, also }) => ({ id, also: also.flatMap(withoutScriptNames) }));
    this.#rulesOnPrefixes = onlyMatching(onPrefixes);
    // The library knows the dangerous forms of many commands, whether or not its rules are in force.
    const known = libraryEntries()
      .flatMap(({ rule }) => clausesOf(rule))
      .flatMap(withoutScriptNames);
    this.#runs = runsIn([...onPrefixes.flatMap(({ also }) => also), ...known]);
  }

  /** A rule in force that may refuse this part of the call, on whichever branch. */
  ruleAgainst(step: CallStep, request: Allowance): string | undefined {
    const { fired, undecided } = matchesOf(
      this.#rules,
      request.kind === "command" ? withCommand(step, request.words) : step,
    );
    return fired[0]?.rule ?? undecided[0];
  }

  /** No rule could object to anything that starts with these words. */
  mayBeWidened(step: CallStep, prefix: readonly string[]): boolean {
    return entryOf(this.#widened, prefix.join(" "), () => {
      const words = parseWords(prefix, builtInTable);
      if (this.#runs.some((run) => mayMeet(words, run))) return false;
      const anything = [...prefix, `--${ANY_TEXT}=${ANY_TEXT}`, ANY_TEXT];
      const { fired, undecided } = matchesOf(this.#rulesOnPrefixes, withCommand(step, anything));
      return fired.length + undecided.length === 0;
    });
  }
}

function withCommand(step: CallStep, argv: readonly string[]): CallStep {
  const uses = [{ kind: "argv", argv }] as const;
  const detail = { input: { command: argv.join(" ") }, uses, disk: {} };
  return { ...step, branch: undefined, secrets: [], actions: actionsOf(uses, step), detail: () => detail };
}
