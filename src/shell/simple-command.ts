import type { Assignment, Command as CommandNode, Function as FunctionNode, Redirect } from "unbash";
import { ANY_TEXT } from "../event/partial-text.ts";
import { upshotOf } from "./command.ts";
import { expandWhole, expandWord } from "./expand.ts";
import { type Context, NO_UPSHOT, type Upshot, repeatCost } from "./line.ts";
import { withRedirections } from "./redirections.ts";
import { runWords } from "./run.ts";
import type { Value } from "./scope.ts";
import { carry, type Word } from "./stream.ts";
import { exportVariable } from "./variables.ts";
import { walkNode } from "./walk.ts";

export function runSimpleCommand(written: CommandNode, context: Context): Upshot {
  const node = written.redirects.some(isForced) ? withForcedTargets(written) : written;
  const words: Word[] = [];
  if (node.name) expandWord(node.name, context, words);
  let hasRedirections = false;
  for (const item of node.suffix) {
    if (item.type === "Word") expandWord(item, context, words);
    else if (item.type === "Assignment") words.push({ text: `${item.name}=${assign(item, context)}` });
    else hasRedirections = true;
  }
  if (node.prefix.length === 0 && !hasRedirections) return runCommand(words, context);

  const first = context.line.commands.length;
  const own = withAssignments(node, words.length > 0, context);
  const last = context.line.commands.length > first ? context.line.commands.at(-1) : undefined;
  const upshot = withRedirections(node.redirects, context, (redirected) => {
    if (words.length > 0) return runCommand(words, { ...redirected, scope: own.scope });
    if (redirected.stdin !== context.stdin) passInputOn(redirected);
    return last ? upshotOf(last) : NO_UPSHOT;
  });
  context.scope.cwd = own.scope.cwd;
  return upshot;
}

/** zsh's `>! file` overwrites the file. A POSIX parser takes `!` for the file, and the file for an argument. */
function isForced(item: CommandNode["suffix"][number] | undefined): item is Redirect {
  return item?.type === "Redirect" && item.target?.text === "!";
}

function withForcedTargets(node: CommandNode): CommandNode {
  const { name, prefix, suffix } = node;
  const redirects = node.redirects.map((redirect) => {
    const target = suffix[suffix.indexOf(redirect) + 1];
    return isForced(redirect) && target?.type === "Word"
      ? { ...redirect, type: redirect.type, operator: redirect.operator, target }
      : redirect;
  });
  return { ...node, name, prefix, redirects, suffix: suffix.filter((_, at) => !isForced(suffix[at - 1])) };
}

/** `$(< file)` is short for `$(cat file)`. */
function passInputOn({ stdin, stdout, line }: Context): void {
  if (!stdin || stdout === line.terminal) return;
  carry(stdout, stdin);
  stdout.text += ANY_TEXT;
}

/** Assignments before a command hold for that command alone. */
function withAssignments(node: CommandNode, hasCommand: boolean, context: Context): Context {
  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  const isTemporary = hasCommand && assignments.length > 0 && node.name?.text !== "read";
  const own = isTemporary ? { ...context, scope: context.scope.fork() } : context;
  for (const assignment of assignments) {
    const text = assign(assignment, own);
    if (isTemporary || Object.hasOwn(own.scope.exported, assignment.name))
      exportVariable(assignment.name, text, own);
  }
  return own;
}

/** Sets the variable and returns its text. */
function assign({ name, value: node, append, index }: Assignment, context: Context): string {
  const before = append || index ? (context.scope.get(name) ?? []) : [];
  if (before.length > 0 && !context.line.spend(before.length)) return ANY_TEXT;
  let value: Value;
  if (node.type === "ArrayValue") {
    const elements = [...before];
    for (const element of node.elements) expandWord(element, context, elements);
    value = elements;
  } else {
    const word = expandWhole(node, context);
    value = index ? [...before, word] : [{ ...word, text: (before[0]?.text ?? "") + word.text }];
  }
  context.scope.set(name, value);
  return value[0]?.text ?? "";
}

function runCommand(words: readonly Word[], context: Context): Upshot {
  const [name] = words;
  if (!name) return NO_UPSHOT;
  const definition = context.scope.function(name.text);
  return definition ? callFunction(definition, words.slice(1), context) : runWords(words, context);
}

function callFunction({ body }: FunctionNode, args: Value, context: Context): Upshot {
  const { line, scope } = context;
  if (line.called.has(body) && !line.spend(repeatCost(body))) return NO_UPSHOT;
  line.called.add(body);
  const inner = scope.fork();
  inner.set("@", args);
  const upshot = walkNode(body, { ...context, scope: inner });
  const outerArgs = scope.get("@");
  scope.ended ||= inner.ended && line.commands.at(-1)?.program === "exit";
  inner.ended = false;
  scope.join([inner]);
  scope.set("@", outerArgs ?? [{ text: ANY_TEXT }]);
  return upshot;
}
