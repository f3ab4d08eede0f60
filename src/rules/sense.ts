// What the schema cannot say: a file of the right shape may still be meaningless, or too costly to match.
import { InputError, messageOf } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import { compileRegex } from "../base/linear-regex.ts";
import { expandBraces } from "./glob/tokens.ts";
import { splitRun } from "./pattern/run-words.ts";
import { formOf } from "./pattern/keys.ts";
import { entriesOf, Problem, type KeyPath } from "./problem.ts";
import { listOf } from "./rule-file.ts";
import { checkVariables } from "./variable-sense.ts";
import type {
  ClauseDefinition,
  Condition,
  OneOrMany,
  Pattern,
  ResultTest,
  RuleDocument,
  Window,
} from "./rule-file.ts";

// These bound the time to compile a file. effort.ts bounds the time to match.
const REGEX_WEIGHT = 4;
const MAX_REGEX_SIZE = 2000;
const MAX_GLOB_CHARACTERS = 200_000;

const MAX_CLAUSES_AND_CONDITIONS = 1000;
const MAX_PATH_DEPTH = 32;

const OF_WINDOW = ["since", "within", "same", "scope", "ok", "output", "times"];

/** What a pattern is tested on: the action being judged, or earlier actions and prompts. */
type PatternRole = "action" | "history";

function regexSize(source: string, path: KeyPath): number {
  let size: number;
  try {
    size = compileRegex(source).programSize();
  } catch (error) {
    const reason = messageOf(error).replace(/^error parsing regexp: /, "");
    const hint = /\(\?<?[=!]|\\[1-9]/.test(source)
      ? " Lookarounds and backreferences are not supported."
      : "";
    throw new Problem(path, `This is not a regular expression in RE2 syntax: ${reason}.${hint}`);
  }
  if (size > MAX_REGEX_SIZE)
    throw new Problem(path, "This regular expression repeats too much to match quickly.");
  return size;
}

export class SenseChecker {
  #characters = 0;
  #parts = 0;

  #countPart(path: KeyPath): void {
    if (++this.#parts <= MAX_CLAUSES_AND_CONDITIONS) return;
    throw new Problem(path, "A rule file may hold at most 1,000 rules and conditions.");
  }

  #spend(characters: number, path: KeyPath): void {
    this.#characters += characters;
    if (this.#characters > MAX_GLOB_CHARACTERS)
      throw new Problem(path, "The file's patterns are too large to match quickly.");
  }

  #glob(glob: string, key: string, path: KeyPath): void {
    try {
      const words = key === "run" ? splitRun(glob) : [glob];
      if (formOf(key) === "paths" && glob.split("/").length > MAX_PATH_DEPTH) {
        throw new InputError(`A path may have at most ${MAX_PATH_DEPTH} parts.`);
      }
      if (words.length === 0) throw new InputError("`run` must name a program.");
      this.#spend(words.flatMap(expandBraces).join("").length, path);
    } catch (error) {
      throw error instanceof InputError ? new Problem(path, error.message) : error;
    }
  }

  #value(value: unknown, key: string, path: KeyPath): void {
    if (typeof value === "string") return this.#glob(value, key, path);
    if (isObject(value) && typeof value.regex === "string" && Object.keys(value).length === 1) {
      return this.#spend(REGEX_WEIGHT * regexSize(value.regex, [...path, "regex"]), path);
    }
    if (typeof value !== "object" || value === null) return;
    for (const [name, child] of Object.entries(value)) {
      if (key === "env") this.#glob(name, key, path);
      this.#value(child, key, [...path, Array.isArray(value) ? Number(name) : name]);
    }
  }

  #prompt(pattern: Pattern, keys: readonly string[], role: PatternRole, path: KeyPath): void {
    if (pattern.prompt === undefined) return;
    if (role === "action") {
      throw new Problem([...path, "prompt"], "`prompt` belongs in a condition, such as `requires`.", true);
    }
    const other = keys.find((key) => !["prompt", "agent", "except"].includes(key));
    if (other)
      throw new Problem([...path, other], `A prompt has no \`${other}\`; use \`all:\` for both.`, true);
  }

  #pattern(pattern: Pattern & ResultTest, role: PatternRole, path: KeyPath): void {
    const keys = Object.keys(pattern).filter((key) => !OF_WINDOW.includes(key));
    const asksOfResult = pattern.ok !== undefined || pattern.output !== undefined;
    if (keys.length === 0 && !asksOfResult && path.at(-1) !== "match") {
      throw new Problem(path, 'This names no action; write `tool: "*"` if you mean any.');
    }
    this.#prompt(pattern, pattern.output === undefined ? keys : [...keys, "output"], role, path);
    const nestedRole = pattern.prompt === undefined ? "action" : role;
    for (const [key, value] of Object.entries(pattern)) {
      if (formOf(key) === "patterns") this.patterns(value, nestedRole, [...path, key]);
      else if (formOf(key) || key === "output") this.#value(value, key, [...path, key]);
    }
  }

  patterns(patterns: OneOrMany<Pattern> | undefined, role: PatternRole, path: KeyPath): void {
    for (const [pattern, at] of entriesOf(patterns, path)) this.#pattern(pattern, role, at);
  }

  #condition(condition: Condition, path: KeyPath, outer: Window, isAtTurnEnd: boolean): void {
    this.#countPart(path);
    const same = condition.same ?? outer.same;
    if (same && (isAtTurnEnd || condition.prompt !== undefined)) {
      throw new Problem(
        path,
        `A ${condition.prompt ? "prompt" : "turn's end"} has no ${listOf(same)[0]} for \`same\` to compare.`,
      );
    }
    this.patterns(condition.since, "history", [...path, "since"]);
    const list = condition.all ? "all" : condition.any && "any";
    if (!list) return this.#pattern(condition, "history", path);
    this.#value(condition.output, "output", [...path, "output"]);
    const stray = Object.keys(condition).find((key) => key !== list && !OF_WINDOW.includes(key));
    if (stray) throw new Problem([...path, stray], `\`${stray}\` belongs in an entry of \`${list}\`.`, true);
    for (const [part, at] of entriesOf(condition[list], [...path, list]))
      this.#condition(part, at, { same }, isAtTurnEnd);
  }

  clause(clause: ClauseDefinition, path: KeyPath, mayBeEmpty: boolean): void {
    this.#countPart(path);
    const given = (["match", "except", "after", "requires", "limit"] as const).find((key) => clause[key]);
    const misplaced = (["match", "except", "requires", "limit"] as const).find((key) => clause[key]);
    if (clause.finally && misplaced) {
      throw new Problem(
        [...path, misplaced],
        `A rule with \`finally\` judges a turn's end, so it has no \`${misplaced}\`.`,
        true,
      );
    }
    if (!clause.match && !clause.finally && !clause.limit && (given || !mayBeEmpty)) {
      throw new Problem(path, "A rule needs `match`, or else `finally`.");
    }
    if (clause.limit && clause.limit.calls === undefined && clause.limit.tokens === undefined) {
      throw new Problem([...path, "limit"], "`limit` needs `calls` or `tokens`.");
    }
    this.patterns(clause.match, "action", [...path, "match"]);
    this.patterns(clause.except, "action", [...path, "except"]);
    this.patterns(clause.limit?.since, "history", [...path, "limit", "since"]);
    for (const key of ["after", "requires", "finally"] as const) {
      for (const [condition, at] of entriesOf(clause[key], [...path, key]))
        this.#condition(condition, at, {}, clause.finally !== undefined);
    }
    checkVariables(clause, path);
  }
}

export function checkSense({ use, rules, redact }: RuleDocument, checker: SenseChecker): void {
  const ids = new Set<string>();
  for (const [rule, path] of entriesOf(rules, ["rules"])) {
    if (ids.has(rule.id))
      throw new Problem([...path, "id"], `An earlier rule has the id \`${rule.id}\` too.`);
    ids.add(rule.id);
    checker.clause(rule, path, rule.also !== undefined);
    for (const [clause, at] of entriesOf(rule.also, [...path, "also"])) checker.clause(clause, at, false);
  }
  for (const [entry, path] of entriesOf(use, ["use"])) {
    if (typeof entry === "object") checker.patterns(entry.except, "action", [...path, "except"]);
  }
  for (const [entry, path] of entriesOf(redact, ["redact"])) {
    regexSize(typeof entry === "string" ? entry : entry.regex, path);
  }
}
