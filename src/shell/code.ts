import { ANY_TEXT } from "../event/partial-text.ts";
import { print, withWriters } from "./command.ts";
import { SUBSTITUTED_FILE } from "./expand.ts";
import { baseName } from "./invocation.ts";
import { type Context, NO_OUTCOME, type Outcome } from "./line.ts";
import type { Running } from "./run.ts";
import { Scope } from "./scope.ts";
import { readsBehind, type Stream, type Word } from "./stream.ts";
import { exportVariable } from "./variables.ts";

type RunWords = (words: readonly Word[], context: Context) => Outcome;

/** These run their code in the shell that calls them. */
const SAME_SHELL = new Set(["eval", "source", ".", "command", "builtin"]);
const STDIN = /^(-|\/dev\/stdin|\/dev\/fd\/0)$/;
/** Code that is, or has a line that starts with, the output of something else. */
const SUBSTITUTED_CODE = /(^|[\n;])[ \t]{0,40}\u0001/;

/** Judges the commands and scripts that a command runs. Undefined if it runs none that can be read. */
export function runCode(running: Running, runWords: RunWords): Outcome | undefined {
  const { invocation, words, command } = running;
  if (command.program === ANY_TEXT) noteCodeFrom(words[0]?.from, running);
  if (invocation.find?.commands.length) return runForFound(running, runWords);
  if (invocation.inner.length > 0) return runWrapped(running, runWords);
  if (running.operands.length === 0 && !invocation.behaviour.language && !running.actions[0])
    return undefined;
  return runScript(running, runWords);
}

function innerContext({ invocation, operands, command, context }: Running): Context {
  const remote = invocation.behaviour.runs === "elsewhere";
  const via = [...context.via, command.program];
  if (SAME_SHELL.has(command.program)) return { ...context, via };
  const scope = remote ? new Scope(ANY_TEXT) : context.scope.fork();
  if (!remote) scope.cwd = command.cwd;
  const inner = { ...context, scope, via, remote: remote || context.remote };
  for (const { role, word } of operands) {
    const equals = role === "variable" ? word.text.indexOf("=") : -1;
    if (equals < 1) continue;
    const [name, text] = [word.text.slice(0, equals), word.text.slice(equals + 1)];
    scope.set(name, [{ text, from: word.from }]);
    exportVariable(name, text, inner);
  }
  return inner;
}

function runWrapped(running: Running, runWords: RunWords): Outcome | undefined {
  const { inner, behaviour } = running.invocation;
  const context = innerContext(running);
  switch (behaviour.runs) {
    case "never":
      return undefined;
    case "per-input":
      return runPerInput(running, runWords);
    default:
      if (!behaviour.joins) return runWords(withoutVersion(inner), context);
      return runShell(
        { text: inner.map(({ text }) => text).join(" "), from: inner[0]?.from },
        running,
        context,
      );
  }
}

/** `npx prisma@5` runs `prisma`. */
function withoutVersion(words: readonly Word[]): readonly Word[] {
  const name = words[0]?.text ?? "";
  const at = name.lastIndexOf("@");
  return at > 0 && !name.includes("/", at) ? [{ text: name.slice(0, at) }, ...words.slice(1)] : words;
}

function runPerInput(running: Running, runWords: RunWords): Outcome {
  const { invocation, operands, context } = running;
  const { stdin, line } = context;
  const input = stdin && line.spend(stdin.text.length) ? stdin.text.trim() : ANY_TEXT;
  const hasDefault = invocation.options.some(({ name }) => name === "replace");
  const placeholder =
    operands.find(({ role }) => role === "placeholder")?.word.text ?? (hasDefault ? "{}" : "");
  const from = stdin && [stdin];
  if (placeholder) {
    const items = input.split("\n").map((text) => ({ text, from }));
    return runForEach(invocation.inner, placeholder, items, running, runWords);
  }
  const items = input.split(/\s+/).map((text) => ({ text, from }));
  runWords([...invocation.inner, ...items], { ...innerContext(running), stdin: undefined });
  return NO_OUTCOME;
}

function runForFound(running: Running, runWords: RunWords): Outcome {
  const { found = [], commands = [] } = running.invocation.find ?? {};
  const items = found.map((text) => ({ text }));
  for (const words of commands) runForEach(words, "{}", items, running, runWords);
  print(ANY_TEXT, running.command, running.context);
  return NO_OUTCOME;
}

function runForEach(
  words: readonly Word[],
  placeholder: string,
  items: readonly Word[],
  running: Running,
  runWords: RunWords,
): Outcome {
  const size = words.reduce((sum, word) => sum + word.text.length, 50);
  const uses = words.reduce((sum, word) => sum + word.text.split(placeholder).length - 1, 0);
  for (const item of items) {
    if (!running.context.line.spend(size + uses * item.text.length)) break;
    const filled = words.map((word) =>
      word.text.includes(placeholder)
        ? { text: word.text.split(placeholder).join(item.text), from: item.from }
        : word,
    );
    runWords(filled, { ...innerContext(running), stdin: undefined });
  }
  return NO_OUTCOME;
}

function runScript(running: Running, runWords: RunWords): Outcome | undefined {
  const { invocation, operands, context } = running;
  const given = operands.find(({ role }) => role === "shell" || role === "code" || role === "opaque");
  if (given?.role === "shell") return runShell(given.word, running, shellContext(running, given.word, 1));
  if (given) {
    if (given.role === "opaque") context.line.unreadable = true;
    if (SUBSTITUTED_CODE.test(given.word.text)) noteCodeFrom(given.word.from, running);
    return undefined;
  }
  const file = operands.find(({ role }) => role === "execute")?.word;
  if (file?.text === SUBSTITUTED_FILE) return runStream(file.from?.[0], running, file);
  const { language = "none" } = invocation.behaviour;
  if (file ? STDIN.test(file.text) : language !== "none") return runStream(context.stdin, running, file);
  return runFile(file, running, runWords);
}

/** The context of a script, with the arguments that follow `script`, but for `skipped` of them. */
function shellContext(running: Running, script: Word | undefined, skipped: number): Context {
  const context = innerContext(running);
  const { operands, options } = running.invocation;
  if (SAME_SHELL.has(running.command.program)) return context;
  const position = script ? operands.indexOf(script) : -1;
  context.scope.set("@", operands.slice(position + 1 + skipped));
  if (skipped > 0) context.scope.set("0", operands.slice(position + 1, position + 2));
  context.scope.stopsOnError = options.some(({ name }) => name === "e");
  context.scope.pipesFail = options.some(({ value }) => value?.text === "pipefail");
  return context;
}

function runStream(
  stream: Stream | undefined,
  running: Running,
  file: Word | undefined,
): Outcome | undefined {
  if (!stream) return undefined;
  if (SUBSTITUTED_CODE.test(stream.text)) noteCodeFrom([stream], running);
  if (running.invocation.behaviour.language !== "shell") return undefined;
  return runShell({ text: stream.text }, running, { ...shellContext(running, file, 0), stdin: undefined });
}

/** A script is read only if this line wrote it, or if it is a program that the table knows by that name. */
function runFile(file: Word | undefined, running: Running, runWords: RunWords): Outcome | undefined {
  const { actions, context, invocation, words } = running;
  const path = actions.findLast(({ effect }) => effect === "execute")?.target;
  if (path === undefined) return undefined;
  const text = context.line.written.get(path);
  const isShell = file
    ? invocation.behaviour.language === "shell"
    : /^(?!#!)|^#!.*\b(ba|z|da)?sh\b/.test(text ?? "");
  if (text && isShell && text !== ANY_TEXT)
    return runShell({ text }, running, shellContext(running, file, 0));
  if (!file || !baseName(path).includes(".") || !context.line.table.find(baseName(path))) return undefined;
  return runWords([{ text: baseName(path) }, ...words.slice(words.indexOf(file) + 1)], innerContext(running));
}

function runShell(script: Word, running: Running, context: Context): Outcome {
  const { line } = context;
  if (SUBSTITUTED_CODE.test(script.text)) noteCodeFrom(script.from, running);
  if (!line.spend(script.text.length + 20)) return NO_OUTCOME;
  if (SAME_SHELL.has(running.command.program)) return line.walk.script(script.text, context);
  return runToEnd(script.text, context);
}

/** Runs a whole shell's script, and then the traps that it set. */
export function runToEnd(source: string, context: Context): Outcome {
  const { line } = context;
  const outerTraps = line.traps.length;
  const outcome = line.walk.script(source, context);
  for (const trap of line.traps.splice(outerTraps)) line.walk.script(trap, context);
  return outcome;
}

function noteCodeFrom(streams: readonly Stream[] | undefined, { command, context }: Running): void {
  if (!streams) return;
  command.codeFrom = withWriters(command.codeFrom, streams, context);
  command.readOnly = false;
  for (const stream of streams) {
    for (const read of readsBehind(stream, context.line.executed)) read.effect = "execute";
  }
}
