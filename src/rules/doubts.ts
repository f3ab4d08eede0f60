// Finds the parts of a valid rule that probably can never fit, so that a typing slip does not pass for good behaviour.
import { AGENTS } from "../agents/list.ts";
import { count } from "../base/wording.ts";
import { isListed } from "../shell/words.ts";
import { builtInTable, extendTable, type ProgramTable } from "../shell/table.ts";
import { leavesOf, variablesNamedBy } from "./counters.ts";
import { withAllowance } from "./effort.ts";
import { isExclusion } from "./glob/text.ts";
import { expandBraces, hasWildcards } from "./glob/tokens.ts";
import { libraryEntries, libraryRules } from "./library.ts";
import { mergeRules, type MergedRule } from "./merge.ts";
import { pathDoubt, type SeenPaths } from "./path-doubts.ts";
import { mapKeys } from "./pattern/keys.ts";
import { readRuns } from "./pattern/run-words.ts";
import { variablesIn } from "./pattern/variables.ts";
import {
  clausesOf,
  listOf,
  type ClauseDefinition,
  type OneOrMany,
  type Pattern,
  type RuleDefinition,
  type RuleFile,
} from "./rule-file.ts";
import { correctionAmong, correctionOf } from "./typos.ts";
import { lazily } from "../base/lazily.ts";

/** What the calls of a history hold. */
export interface Seen extends SeenPaths {
  readonly calls: number;
  readonly tools: ReadonlySet<string>;
  /** Each program, alone and with its leading arguments: `git`, `git push`, `git push origin`. */
  readonly commands: ReadonlySet<string>;
}

/** How many words of a command are looked at. */
export const LEADING_WORDS = 3;

const TOOL_NAMES =
  `Agent AskUserQuestion Bash BashOutput Delete Edit EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree
  Glob Grep KillShell LS Monitor MultiEdit NotebookEdit NotebookRead PowerShell Read Skill Task TaskCreate TaskGet TaskList
  TaskOutput TaskStop TaskUpdate TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write`.split(
    /\s+/,
  );

function withSources(patterns: OneOrMany<Pattern> | undefined): Pattern[] {
  return listOf(patterns).flatMap((one) => [
    one,
    ...withSources(one.pipedFrom),
    ...withSources(one.codeFrom),
  ]);
}

/** The patterns that must fit something for the clause to work. An exception need not. */
function neededPatterns(clause: ClauseDefinition): Pattern[] {
  const leaves = leavesOf(clause);
  return withSources([...listOf(clause.match), ...leaves, ...leaves.flatMap(({ since }) => listOf(since))]);
}

function plainWords(entries: unknown): string[] {
  const texts = listOf(entries).filter((entry) => typeof entry === "string");
  return texts
    .filter((text) => !isExclusion(text as string))
    .flatMap(expandBraces)
    .filter((text) => !hasWildcards(text));
}

/** The leading words of each command that a pattern names, as far as they are plain. */
function commandsIn({ run = [] }: Pattern, table: ProgramTable): string[][] {
  return readRuns(run, table).flatMap(({ program, args }) => {
    const end = args.findIndex((arg) => /[*?[{$\\]/.test(arg));
    const plain = args.slice(0, Math.min(end < 0 ? Infinity : end, LEADING_WORDS - 1));
    return program.startsWith("$") ? [] : plainWords(program).map((one) => [one, ...plain]);
  });
}

const libraryCommands = lazily(() => {
  const patterns = libraryEntries().flatMap(({ rule }) => clausesOf(rule).flatMap(neededPatterns));
  const commands = patterns.flatMap((pattern) => commandsIn(pattern, builtInTable));
  return new Set(commands.flatMap((words) => words.map((_, last) => words.slice(0, last + 1).join(" "))));
});

function commandDoubt(
  words: readonly string[],
  table: ProgramTable,
  seen: Seen | undefined,
): string | undefined {
  for (const [at, word] of words.entries()) {
    const before = words.slice(0, at);
    const textWith = (last: string): string => [...before, last].join(" ");
    // What follows `run` is a script of the project's, which may have any name.
    const isInTable = (last: string): boolean =>
      before.at(-1) !== "run" && isListed([...before, last], table);
    const isKnown = (last: string): boolean => seen?.commands.has(textWith(last)) || isInTable(last);
    const meant = correctionOf(word, isKnown);
    if (meant && !libraryCommands().has(textWith(word))) {
      return `\`${textWith(word)}\` is ${seen ? "neither a known command nor in the history" : "no known command"}; did you mean \`${textWith(meant)}\`?`;
    }
  }
  return undefined;
}

function nameDoubts(noun: string, names: readonly string[], known: readonly string[]): string[] {
  return names.flatMap((name) => {
    const meant = correctionAmong(name, known);
    return meant ? `\`${name}\` is no known ${noun}; did you mean \`${meant}\`?` : [];
  });
}

function variableDoubts(clause: ClauseDefinition): string[] {
  const leaves = leavesOf(clause);
  const named = leaves.flatMap(variablesNamedBy);
  const inMatch = listOf(clause.match).flatMap((pattern) => variablesIn(pattern));
  const shared = leaves.flatMap((leaf) => variablesIn(leaf)).filter((name) => inMatch.includes(name));
  return shared
    .filter((name) => !named.includes(name))
    .map(
      (name) =>
        `\`${name}\` is plain text here; to make it a variable, add \`same: ${name}\` to the condition.`,
    );
}

function pathDoubts(pattern: Pattern, isPackaged: (glob: string) => boolean, seen: Seen): string[] {
  const lists = mapKeys(pattern, ({ takes }, value) =>
    takes === "paths" ? [listOf(value as OneOrMany<string>)] : [],
  ).flat();
  return lists.flatMap((list) => {
    const globs = list.filter((glob) => !/^[!$]/.test(glob));
    return globs.every(isPackaged) ? [] : (pathDoubt(globs, seen, count(seen.calls, "call")) ?? []);
  });
}

function doubtsOn({ definition, readers }: MergedRule, seen: Seen | undefined): string[] {
  const { programs = {}, tools = {} } = readers.at(-1) ?? {};
  const table = extendTable(builtInTable, programs);
  const packaged = JSON.stringify(libraryRules(definition.id) ?? "");
  const isPackaged = (glob: string): boolean => packaged.includes(JSON.stringify(glob));
  // A word that an example spells in the same way was typed twice, so it is meant.
  const examples = JSON.stringify(definition.examples ?? "").split(/[^\w.:-]+|:(?!\w)/);
  const isUnconfirmed = (word: string): boolean => !examples.includes(word);
  const knownTools = [...TOOL_NAMES, ...Object.keys(tools), ...(seen?.tools ?? [])];
  return clausesOf(definition).flatMap((clause) => [
    ...variableDoubts(clause),
    ...neededPatterns(clause).flatMap((pattern) => [
      ...nameDoubts("tool", plainWords(pattern.tool).filter(isUnconfirmed), knownTools),
      ...nameDoubts(
        "agent",
        plainWords(pattern.agent),
        AGENTS.map(({ key }) => key),
      ),
      ...commandsIn(pattern, table)
        .filter((words) => words.some(isUnconfirmed))
        .flatMap((words) => commandDoubt(words, table, seen) ?? []),
      ...(seen ? pathDoubts(pattern, isPackaged, seen) : []),
    ]),
  ]);
}

/** The library's own rules are tested, and most are meant never to fire. An exception does not make one suspect. */
function isPackagedRule({ id, with: given, match }: RuleDefinition): boolean {
  const packaged = libraryRules(id.slice(id.lastIndexOf(":") + 1))?.[0];
  return (
    packaged !== undefined &&
    JSON.stringify([given, match]) === JSON.stringify([packaged.with, packaged.match])
  );
}

/** The rules that a person wrote, or gave values. */
export function rulesToDoubt(files: readonly RuleFile[]): MergedRule[] {
  return mergeRules(files).filter(
    ({ definition, scope }) =>
      !["built-in", "limit", "visited"].includes(scope) &&
      definition.mode !== "off" &&
      !isPackagedRule(definition),
  );
}

/** One sentence for each doubt. With `seen`, a rule is also held against that history. */
export function doubtsAbout(rules: readonly MergedRule[], seen?: Seen): string[] {
  const sentences = new Set<string>();
  // A project's file may hold a great many words. What was found before the allowance ran out still stands.
  withAllowance(() => {
    for (const rule of rules) {
      for (const doubt of doubtsOn(rule, seen))
        sentences.add(`Rule ${rule.definition.id} may not work: ${doubt}`);
    }
  });
  return [...sentences];
}
