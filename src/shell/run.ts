import type { Action, Command } from "../event/action.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import { BUILTINS } from "./builtins.ts";
import { runCode } from "./code.ts";
import { outcomeOf, print, startCommand, withWriters } from "./command.ts";
import { addEffects } from "./effects.ts";
import { type Invocation, type Operand, readInvocation, rolesOf } from "./invocation.ts";
import { type Context, LIMITS, NO_OUTCOME, NONE, type Outcome } from "./line.ts";
import { outputOf } from "./output.ts";
import { resolvePath } from "./paths.ts";
import { carry, type Draft, type Stream, type Word } from "./stream.ts";
import { wordsOf } from "./words.ts";

/** A command that has been started, with all that is known of it. */
export interface Running {
  readonly words: readonly Word[];
  readonly invocation: Invocation;
  readonly operands: readonly Operand[];
  readonly command: Draft<Command>;
  readonly actions: readonly Draft<Action>[];
  readonly context: Context;
}

const CHANGES = new Set(["write", "download", "delete", "send", "execute"]);

/** Judges one command from its expanded words, and then whatever it runs. */
export function runWords(words: readonly Word[], context: Context): Outcome {
  const { line } = context;
  const invocation = readInvocation(words, line.table);
  const operands = rolesOf(invocation);
  const command = startCommand(wordsOf(invocation, line.table), context);
  const substitutions = substitutionsIn(words);
  if (substitutions.length > 0) command.inputFrom = withWriters(command.inputFrom, substitutions, context);
  for (const { role, word } of operands)
    if (role === "cwd") command.cwd = resolvePath(command.cwd, word.text);

  const actions = [
    ...programFile(words, command, context),
    ...addEffects(invocation, operands, command, context),
  ];
  if (actions.length === 0) line.add("none", "", command);
  command.readOnly =
    invocation.behaviour.readOnly === true && !actions.some(({ effect }) => CHANGES.has(effect));
  BUILTINS.get(invocation.name)?.(invocation, context);

  const running = { words, invocation, operands, command, actions, context };
  const inner = runCode(running, runNested);
  const own = outcomeOf(command);
  if (!inner) flowOut(running, substitutions);
  if (!inner || inner === NO_OUTCOME) return own;
  return {
    success: { needs: [command.index, ...inner.success.needs], lacks: inner.success.lacks },
    failure: { needs: NONE, lacks: [command.index, ...inner.failure.lacks] },
  };
}

function runNested(words: readonly Word[], context: Context): Outcome {
  const { line } = context;
  if (words.length === 0) return NO_OUTCOME;
  if (line.depth >= LIMITS.depth || !line.spend(words.length * 2)) {
    line.pastLimits = true;
    return NO_OUTCOME;
  }
  line.depth++;
  const outcome = runWords(words, context);
  line.depth--;
  return outcome;
}

function substitutionsIn(words: readonly Word[]): readonly Stream[] {
  if (!words.some((word) => word.from)) return NONE;
  return [...new Set(words.map((word) => word.from))].flatMap((from) => from ?? []);
}

/** A program that is given by its path is a file that is run, unless it is an installed one. */
function programFile(words: readonly Word[], command: Command, context: Context): readonly Draft<Action>[] {
  const path = words[0]?.text ?? "";
  if (!path.includes("/") || context.remote || command.program === ANY_TEXT) return NONE;
  if (/^@|(^\u0001|\/\.?s?bin)\/[^/]+$/.test(path) && context.line.table.find(command.program)) return NONE;
  return [context.line.add("execute", resolvePath(context.scope.cwd, path), command)];
}

/** Follows what the command reads or fetches into its output, and its input into the files that it writes. */
function flowOut({ invocation, command, actions, context }: Running, substitutions: readonly Stream[]): void {
  const { stdin, stdout, line } = context;
  const { prints } = invocation.behaviour;
  const reads = actions.filter(({ effect }) => effect === "read");
  if (prints === "contents" || prints === "lines") {
    for (const read of reads) stdout.reads.push(read);
    for (const source of substitutions) carry(stdout, source);
    if (stdin && reads.length === 0) carry(stdout, stdin);
  }
  if (actions.some(({ effect }) => effect === "fetch")) {
    stdout.downloaded ||= !actions.some(({ effect }) => effect === "download");
  }
  if (prints === "lines" && stdin && reads.length === 0) {
    for (const write of actions.filter(({ effect }) => effect === "write")) {
      Object.assign(write, { effect: stdin.downloaded ? "download" : "write", content: stdin.text });
      line.written.set(write.target, stdin.text);
    }
  }
  if (stdout === line.terminal) return;
  const text = outputOf(invocation, command.cwd, reads.length > 0, context);
  print(line.spend(text.length >> 2) ? text : ANY_TEXT, command, context);
}
