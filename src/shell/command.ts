import type { Action, Command } from "../event/action.ts";
import type { Invocation, Operand } from "./invocation.ts";
import { type Context, LIMITS, NONE, type Outcome } from "./line.ts";
import { REMOTE_FOLDER } from "./paths.ts";
import { Scope } from "./scope.ts";
import type { Draft, Stream, Word } from "./stream.ts";
import { exportVariable } from "./variables.ts";
import type { ParsedWords } from "./words.ts";

/** A command that has been started, with all that is known of it. */
export interface Running {
  readonly words: readonly Word[];
  readonly invocation: Invocation;
  readonly operands: readonly Operand[];
  readonly command: Draft<Command>;
  readonly actions: readonly Draft<Action>[];
  readonly context: Context;
}

const SAME_SHELL = new Set(["eval", "source", ".", "command", "builtin"]);

export function startCommand({ program, args, options }: ParsedWords, context: Context): Draft<Command> {
  const { line, scope, facts, via, stdin } = context;
  const command = {
    index: line.commands.length,
    program,
    args,
    options,
    env: scope.exported,
    via,
    cwd: scope.cwd,
    inputFrom: stdin ? line.limited(stdin.writers) : NONE,
    codeFrom: NONE,
    needsSuccessOf: facts.needs,
    lacksSuccessOf: facts.lacks,
    decidesStatus: false,
    readOnly: false,
  };
  line.commands.push(command);
  return command;
}

export function outcomeOf({ index }: Command): Outcome {
  const itself = [index];
  return { success: { needs: itself, lacks: NONE }, failure: { needs: NONE, lacks: itself } };
}

/** `known`, and the commands that wrote to `streams`. */
export function withWriters(
  known: readonly number[],
  streams: readonly Stream[],
  context: Context,
): readonly number[] {
  const writers = new Set(known);
  for (const stream of streams) {
    if (writers.size > LIMITS.links) break;
    for (const writer of stream.writers) writers.add(writer);
  }
  return context.line.limited([...writers]);
}

/** Notes that the command writes `text` to its output. */
export function print(text: string, command: Command, { stdout, line }: Context): void {
  if (stdout === line.terminal) return;
  stdout.text += text;
  if (stdout.writers.length < LIMITS.links) stdout.writers.push(command.index);
  // A long list of commands into one file is ordinary; only a hidden download would matter.
  else if (stdout.downloaded) line.pastLimits = true;
}

/** Whether it runs its code in the shell that called it. */
export function isSameShell({ program }: Command): boolean {
  return SAME_SHELL.has(program);
}

/** Where the command or script that a command runs is run. */
export function innerContext({ invocation, operands, command, context }: Running): Context {
  const via = [...context.via, command.program];
  if (isSameShell(command)) return { ...context, via };
  const leaves = invocation.behaviour.runs === "elsewhere";
  const scope = leaves ? new Scope(REMOTE_FOLDER) : context.scope.fork();
  if (!leaves) scope.cwd = command.cwd;
  const inner = { ...context, scope, via, remote: leaves || context.remote };
  for (const { role, word } of operands) {
    const equals = role === "variable" ? word.text.indexOf("=") : -1;
    if (equals < 1) continue;
    const [name, text] = [word.text.slice(0, equals), word.text.slice(equals + 1)];
    scope.set(name, [{ text, from: word.from }]);
    exportVariable(name, text, inner);
  }
  return inner;
}
