// What must be kept of a call's commands to tell, once its result comes, which of them failed.
import type { Action, Command } from "../event/action.ts";
import { kindOfTask, SUMMARIES, summariesFor, type CheckKind } from "./summaries.ts";

/** One command. It is plain JSON, since the engine's state holds it. */
export interface SketchedCommand {
  readonly index: number;
  readonly program: string;
  /** The command that runs it, as `uv run` does `pytest`. */
  readonly wrapper: number | undefined;
  readonly decidesStatus: boolean;
  /** It seldom fails, so `cd api && npm test` is taken to fail in its tests. */
  readonly isMinor: boolean;
  /** Places in the table of summaries. */
  readonly summaries: readonly number[];
  /** It is a task or script that may run any program of this kind. */
  readonly task: CheckKind | undefined;
  /** A pipe lets at most this many of its lines through, from the start. 0 if a filter may drop its failures. */
  readonly cutAfter: number | undefined;
}

const MINOR_PROGRAMS = new Set(
  "cd pushd popd echo printf export unset set source . true : sleep pwd date mkdir tail head tee wc".split(
    " ",
  ),
);
const MINOR_GIT_COMMANDS = new Set(["add", "status", "log"]);
const KEEPS_THE_END = new Set(["tail", "tee", "cat", "less", "more", "cut", "tr", "ts"]);
const SEARCHES = new Set(["grep", "egrep", "rg"]);
/** Past this many commands, a line is not worth keeping in the state. */
const MAX_COMMANDS = 100;

function linesLetThrough({ program, args, options }: Command): number {
  if (KEEPS_THE_END.has(program)) return Infinity;
  if (program === "head") {
    // `head -20` may have been read as the flags 2 and 0.
    const count = options.map(({ name, value }) => value ?? name).join("");
    return options.length === 0 ? 10 : options[0]?.name === "bytes" ? 0 : Number(count) || 0;
  }
  if (!SEARCHES.has(program)) return 0;
  const words = [...args, ...options.map(({ value }) => value)].join(" ");
  const isInverted = options.some(({ name }) => name === "v" || name === "invert-match");
  return /fail|result/i.test(words) === isInverted ? 0 : Infinity;
}

function cutOf(command: Command, commands: readonly Command[]): number | undefined {
  const pipe = new Set([command.index]);
  let lines = Infinity;
  for (const later of commands) {
    if (!later.inputFrom.some((source) => pipe.has(source))) continue;
    pipe.add(later.index);
    lines = Math.min(lines, linesLetThrough(later));
  }
  return lines === Infinity ? undefined : lines;
}

function taskOf(
  command: Command,
  summaries: readonly number[],
  script: string | undefined,
): CheckKind | undefined {
  if (summaries.some((entry) => !SUMMARIES[entry]?.runsTasks)) return undefined;
  if (summaries.length === 0) return script === undefined ? undefined : kindOfTask(script);
  // What follows the task's name is mostly paths and filters, which may hold any word.
  const names = command.args.filter((arg) => /^[\w:-]+$/.test(arg));
  return names.length === 0 && command.program.endsWith("make") ? "any" : kindOfTask(names.join(" "));
}

export function sketchOf(actions: readonly Action[]): SketchedCommand[] {
  const byIndex = new Map(actions.flatMap(({ command }) => (command ? [[command.index, command]] : [])));
  if (byIndex.size > MAX_COMMANDS) return [];
  const commands = [...byIndex.values()].sort((one, other) => one.index - other.index);
  return commands.map((command) => {
    const { index, program, args, via, decidesStatus } = command;
    const script = actions.find((action) => action.effect === "execute" && action.command?.index === index);
    const summaries = summariesFor(command);
    return {
      index,
      program,
      wrapper: commands.findLast((other) => other.index < index && other.via.length < via.length)?.index,
      decidesStatus,
      isMinor: MINOR_PROGRAMS.has(program) || (program === "git" && MINOR_GIT_COMMANDS.has(args[0] ?? "")),
      summaries,
      task: taskOf(command, summaries, script?.target.slice(script.target.lastIndexOf("/") + 1)),
      cutAfter: cutOf(command, commands),
    };
  });
}
