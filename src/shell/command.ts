import type { Command } from "../event/action.ts";
import { type Context, LIMITS, NONE, type Outcome } from "./line.ts";
import type { Draft, Stream } from "./stream.ts";
import type { ParsedWords } from "./words.ts";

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
