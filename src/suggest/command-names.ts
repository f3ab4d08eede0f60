// What a command is called once its arguments are left out, and what its name says of its purpose.
import type { Command } from "../event/action.ts";
import type { CallStep } from "../event/step.ts";
import { isRedacted } from "../event/markers.ts";
import type { Pattern } from "../rules/rule-file.ts";
import { builtInTable } from "../shell/table.ts";
import { runsOtherCode, subcommandsOf } from "../shell/words.ts";
import { oneOrMany } from "./candidate.ts";

// A name is made only of words with no special character, so that it needs no quoting in a rule.
const PROGRAM = /^\w[\w.+-]{0,59}$/;
const WORD = /^[a-z][\w:-]{0,39}$/i;
const SCRIPT = /^[\w.][\w./-]{0,79}\.[a-z]{1,3}$/i;
/** The program table leaves the script of these as an argument, since it may be a file. Alone they name nothing. */
const SCRIPT_RUNNER = /^(bun run|deno task|deno run)(?: (.*)|$)/;
const MOST_WORDS = 3;

export function isWord(text: string): boolean {
  return WORD.test(text) && !isRedacted(text);
}

/**
 * The names that a command goes by, shortest first. The program table knows `git push` and
 * `npm run lint`. Of `acme db check` it knows nothing, so any leading words may be its name.
 */
export function namesOf(command: Command): string[] {
  const { program, args } = command;
  if (!PROGRAM.test(program)) return [];
  const subcommands = subcommandsOf(command, builtInTable);
  const script = SCRIPT_RUNNER.exec([program, ...args.slice(0, 2)].join(" "));
  if (script) {
    const name = script[2] ?? "";
    return isWord(name) || (SCRIPT.test(name) && !isRedacted(name)) ? [`${script[1]} ${name}`] : [];
  }
  if (subcommands.length > 0) return subcommands.every(isWord) ? [[program, ...subcommands].join(" ")] : [];
  if (runsOtherCode(program, builtInTable)) {
    const [script = ""] = args;
    return SCRIPT.test(script) && !isRedacted(script) ? [`${program} ${script}`] : [];
  }
  if (program === "bun") return isWord(args[0] ?? "") ? [`bun run ${args[0]}`] : [];
  const names = [program];
  for (const word of args.slice(0, MOST_WORDS)) {
    if (!isWord(word)) break;
    names.push(`${names.at(-1)} ${word}`);
  }
  return names;
}

/** The commands of a call, without the wrappers that only run others: `uv run pytest` is `pytest`. */
export function commandsOf(step: Pick<CallStep, "actions">): Command[] {
  const commands: Command[] = [];
  for (const action of step.actions) {
    const command = action.program === "" ? undefined : action.command;
    if (!command || command.index === commands.at(-1)?.index) continue;
    if (command.via.at(-1) === commands.at(-1)?.program) commands.pop();
    commands.push(command);
  }
  return commands;
}

export function isMcpTool(name: string): boolean {
  return /^mcp__[\w.-]+$/.test(name);
}

/** One name is the other, or starts with it. */
export function overlap(one: string, other: string): boolean {
  return `${one} `.startsWith(`${other} `) || `${other} `.startsWith(`${one} `);
}

/** Of names that fit the same calls, a program and one word reads best: not `acme`, nor `acme ship web`. */
export function awkwardness(name: string): number {
  const words = name.split(" ");
  return Math.abs(words.length - (words[1] === "run" ? 3 : 2));
}

/** The names are all of commands, or all of MCP tools. */
export function patternOf(names: readonly string[]): Pattern {
  return names.every(isMcpTool) ? { tool: oneOrMany(names) } : { run: oneOrMany(names) };
}

// A purpose only ranks and groups findings. A command whose name has no purpose is still mined.
const PURPOSES = [
  [
    "ship",
    /\b(push|deploy|publish|release|apply|ship|promote|rollout|upload|migrate|commit|merge|pr create)\b/,
  ],
  ["test", /\b((py|vi|unit|c|nex|run)?tests?|gotestsum|r?spec|e2e|jest|mocha|phpunit|tox|nox)\b/],
  ["lint", /lint|\b(clippy|vet|ruff check|rubocop|flake8|shellcheck|staticcheck|biome|precommit)\b/],
  ["format", /fmt\b|format|\b(prettier|black|isort|goimports)\b/],
  ["check", /\b(check|typecheck|verify|validate|tsc|mypy|pyright|plan|audit|ci|build|compile)\b/],
] as const;

export type Purpose = (typeof PURPOSES)[number][0];

export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace("pre-commit", "precommit")
    .replace(/[^a-z0-9]+/g, " ");
}

export function purposeOf(name: string): Purpose | undefined {
  // The shell's own `test`, `npm ci` and some git commands have such words in their names by accident.
  if (/^(test\b(?![\w.-])|npm ci$|git (merge-base|check-|format-patch|stash))/.test(name)) return undefined;
  const words = wordsOf(name);
  // In `release check` and `test:deploy` alike, a word of checking outweighs one of shipping.
  const fitting = PURPOSES.filter(([, pattern]) => pattern.test(words)).map(([purpose]) => purpose);
  return fitting.find((purpose) => purpose !== "ship") ?? fitting[0];
}
