import { ignoresCase } from "../base/path.ts";
import type { Action, Command } from "../event/action.ts";
import { ANY_TEXT, isKnown } from "../event/partial-text.ts";
import { BUILTINS } from "./builtins.ts";
import { upshotOf, print, type Running, startCommand, withWriters } from "./command.ts";
import { followCredentials } from "./credentials.ts";
import { addEffects, isWritten } from "./effects.ts";
import { hostOfUrl, isUrl } from "./hosts.ts";
import { type Invocation, type Operand, readInvocation, rolesOf, wordAs } from "./invocation.ts";
import { type Context, type Line, NO_UPSHOT, NONE, type Upshot } from "./line.ts";
import { outputOf } from "./output.ts";
import { fileName, namesInput } from "./paths.ts";
import { codeOnInput, noteCodeFrom, runScript, runScriptsInCode } from "./scripts.ts";
import { statementsGiven } from "./statements.ts";
import { carry, type Draft, type Stream, type Word } from "./stream.ts";
import { wordsOf } from "./words.ts";
import { runForFound, runWrapped } from "./wrapped.ts";
import { runPackageScript } from "./package-scripts.ts";

const CHANGES = new Set(["write", "download", "delete", "send", "execute"]);
const INSTALLED = /^@|(^\u0001|\/\.?s?bin)\/[^/]+$/;
const SCRIPT_NAME = /\.(py|[cm]?[jt]s|sh|rb)$/;

/** Judges one command from its expanded words, and then whatever it runs. */
export function runWords(words: readonly Word[], context: Context): Upshot {
  const { line } = context;
  const invocation = invocationOf(words, context);
  const operands = rolesOf(invocation, context.scope.exported);
  const command = startCommand(wordsOf(invocation, line.table), context);
  const substitutions = substitutionsIn(words);
  if (context.stdin && ignoresInput(invocation, operands)) command.inputFrom = NONE;
  if (substitutions.length > 0) command.inputFrom = withWriters(command.inputFrom, substitutions, context);
  addImplied(command, invocation, operands, context);

  const code = codeOnInput(invocation, operands, context);
  const given = code ? [...operands, code] : operands;
  const actions = addEffects(invocation, given, command, context, programFile(words, command, context));
  if (actions.length === 0) line.add("none", "", command);
  else if (line.downloaded.size > 0) noteDownloadsRun(actions, command, line);
  command.readOnly =
    invocation.behaviour.readOnly === true &&
    !wordAs(operands, "runs") &&
    !actions.some(({ effect }) => CHANGES.has(effect));
  BUILTINS.get(invocation.name)?.(invocation, context);

  const running = { words, invocation, operands, command, actions, context };
  command.sql = statementsGiven(given, running);
  for (const operand of given) runScriptsInCode(operand, running);
  const inner = runInner(running);
  if (!inner) {
    followCredentials(running, substitutions);
    flowOut(running, substitutions);
  }
  if (!inner || inner === NO_UPSHOT) return upshotOf(command);
  return {
    success: { needs: [command.index, ...inner.success.needs], lacks: inner.success.lacks },
    failure: { needs: NONE, lacks: [command.index, ...inner.failure.lacks] },
  };
}

function invocationOf(words: readonly Word[], { line, stdin }: Context): Invocation {
  const invocation = readInvocation(words, line.table);
  // Where file names ignore letter case, `RM` runs `rm`.
  const lower = invocation.name.toLowerCase();
  if (
    lower !== invocation.name &&
    ignoresCase(line) &&
    !line.table.find(invocation.name) &&
    line.table.find(lower)
  )
    return readInvocation([{ text: lower }, ...words.slice(1)], line.table);
  const takesInput = stdin && invocation.program.entry.argsFromInput && invocation.operands.length === 0;
  if (!takesInput || !line.spend(stdin.text.length)) return invocation;
  return readInvocation([...words, { text: stdin.text.trim() }], line.table);
}

/** Sets the command's folder (`git -C`), and adds the options that its input and its paths stand for. */
function addImplied(
  command: Draft<Command>,
  { program }: Invocation,
  operands: readonly Operand[],
  { line, stdin }: Context,
): void {
  for (const { role, word } of operands) {
    if (role === "cwd") command.cwd = line.resolve(command.cwd, word.isAssumed ? ANY_TEXT : word.text);
  }
  const { input, withPaths } = program.entry;
  if (input && stdin) command.options = [...command.options, { name: input, value: stdin.text }];
  if (withPaths && operands.some(isWritten)) command.options = [...command.options, { name: withPaths }];
}

/** Undefined if the command runs nothing that can be read. */
function runInner(running: Running): Upshot | undefined {
  const { invocation, words, command, actions, operands } = running;
  if (command.program === ANY_TEXT) noteCodeFrom(words[0]?.from, running);
  if (invocation.find?.commands.length) return runForFound(running);
  if (invocation.inner.length > 0) return runWrapped(running);
  const ofScript = runPackageScript(running);
  if (ofScript) return ofScript;
  const mayRunCode = operands.length > 0 || actions.length > 0 || invocation.behaviour.language;
  return mayRunCode ? runScript(running) : undefined;
}

/** Whether the command reads files in place of its input, as `cat a` does in `x | cat a`. */
function ignoresInput({ behaviour }: Invocation, operands: readonly Operand[]): boolean {
  if (behaviour.language || (behaviour.prints !== "lines" && behaviour.prints !== "contents")) return false;
  const files = operands.filter(({ role, isArgument }) => role === "read" && isArgument);
  return files.length > 0 && !files.some(({ word }) => namesInput(word.text) || word.text === ANY_TEXT);
}

/** Ties `sh $DIR/a.sh` to this line's download of it. The engine cannot, since the path is partly unknown. */
function noteDownloadsRun(actions: readonly Action[], command: Draft<Command>, line: Line): void {
  for (const { effect, target } of actions) {
    const source = effect === "execute" ? line.downloaded.get(target) : undefined;
    if (source !== undefined && !isKnown(target) && isKnown(fileName(target))) command.codeFrom = [source];
  }
}

function substitutionsIn(words: readonly Word[]): readonly Stream[] {
  if (!words.some((word) => word.from)) return NONE;
  return [...new Set(words.map((word) => word.from))].flatMap((from) => from ?? []);
}

/** A program that is given by its path is a file that is run, unless it is an installed one. */
function programFile(words: readonly Word[], command: Command, context: Context): Draft<Action>[] {
  const { program, via } = command;
  const path = words[0]?.text ?? "";
  const isFile = path.includes("/") || path.startsWith(".\\") || (via.length > 0 && SCRIPT_NAME.test(path));
  const { line, scope, remote } = context;
  if (!isFile || remote || program === ANY_TEXT) return [];
  if ((INSTALLED.test(path) || !path.includes("/")) && line.table.find(program)) return [];
  if (!isUrl(path)) return [line.add("execute", line.resolve(scope.cwd, path), command)];
  // `uv run` and its kin fetch the script themselves.
  return [line.add("fetch", hostOfUrl(path), command)];
}

/** Follows what the command reads or fetches into its output. */
function flowOut(running: Running, substitutions: readonly Stream[]): void {
  const { invocation, command, actions, context } = running;
  const { stdin, stdout, line } = context;
  const { prints } = invocation.behaviour;
  const reads = actions.filter(({ effect }) => effect === "read");
  if (prints === "contents" || prints === "lines") {
    for (const read of reads) stdout.reads.push(read);
    for (const source of substitutions) carry(stdout, source);
    if (stdin && reads.length === 0) carry(stdout, stdin);
  }
  if ((prints === "lines" || prints === "saves") && stdin && reads.length === 0) copyInput(stdin, running);
  if (actions.some(({ effect }) => effect === "fetch")) {
    stdout.downloaded ||= !actions.some(({ effect }) => effect === "download");
  }
  if (stdout === line.terminal) return;
  const text = outputOf(running, reads.length > 0);
  print(line.spend(text.length >> 2) ? text : ANY_TEXT, command, context);
}

/** `tee` and its kin put their input in the files that they write. */
function copyInput(stdin: Stream, { actions, context }: Running): void {
  for (const write of actions.filter(({ effect }) => effect === "write")) {
    write.content = context.line.spend(stdin.text.length >> 2) ? stdin.text : ANY_TEXT;
    if (stdin.downloaded) write.effect = "download";
    context.line.written.set(write.target, write.content);
  }
}
