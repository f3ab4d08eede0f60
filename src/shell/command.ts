import type { Action, Command } from "../event/action.ts";
import type { Invocation, Operand } from "./invocation.ts";
import { type Context, LIMITS, NONE, type Upshot } from "./line.ts";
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

export function startCommand({ program, args, options }: ParsedWords, context: Context): Draft<Command> {
  const { line, scope, premises, via, stdin } = context;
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
    needsSuccessOf: premises.needs,
    lacksSuccessOf: premises.lacks,
    decidesStatus: false,
    readOnly: false,
    sql: NONE,
  };
  line.commands.push(command);
  return command;
}

export function upshotOf({ index }: Command): Upshot {
  const itself = [index];
  return { success: { needs: itself, lacks: NONE }, failure: { needs: NONE, lacks: itself } };
}

/** The commands in `known`, and those that wrote to `streams`. */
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
  // Writers past the limit are dropped. That is harmless unless the stream holds a download.
  else if (stdout.downloaded) line.pastLimits = true;
}

/** Whether it runs its code in the shell that called it. */
export function isSameShell({ program }: Command): boolean {
  return ["eval", "source", ".", "command", "builtin"].includes(program);
}

/** The context in which a wrapper or a shell runs its own command or script. */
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
