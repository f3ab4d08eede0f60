import { ANY_TEXT } from "../event/partial-text.ts";
import { hasOption, type Invocation } from "./invocation.ts";
import type { Context } from "./line.ts";
import { addPatch } from "./patch.ts";
import { UNKNOWN } from "./scope.ts";
import { exportVariable, valueOf } from "./variables.ts";

type Builtin = (invocation: Invocation, context: Context) => void;

/** The builtins that change the shell's own state, and the one that Codex adds to its shell. */
export const BUILTINS = new Map<string, Builtin>([
  ["cd", changeFolder],
  ["chdir", changeFolder],
  ["pushd", pushFolder],
  ["popd", popFolder],
  ["export", exportNames],
  ["declare", declareNames],
  ["typeset", declareNames],
  ["unset", unsetNames],
  ["read", readNames],
  ["mapfile", readNames],
  ["readarray", readNames],
  ["set", setOptions],
  ["shift", shiftArguments],
  ["trap", setTrap],
  ["apply_patch", applyPatch],
  ["exit", end],
  ["return", end],
  ["continue", end],
  ["break", end],
]);

function moveTo(folder: string, { scope, line }: Context): void {
  scope.set("OLDPWD", [{ text: scope.cwd }]);
  scope.cwd = line.resolve(scope.cwd, folder);
}

function changeFolder({ operands }: Invocation, context: Context): void {
  const written = operands[0]?.isAssumed ? ANY_TEXT : operands[0]?.text;
  const variable = written === undefined ? "HOME" : written === "-" ? "OLDPWD" : undefined;
  moveTo((variable ? valueOf(variable, context)?.[0]?.text : written) ?? ANY_TEXT, context);
}

function pushFolder({ operands }: Invocation, context: Context): void {
  const { scope } = context;
  const folder = operands[0]?.text ?? scope.folders?.cwd ?? ANY_TEXT;
  scope.folders = { cwd: scope.cwd, rest: operands[0] ? scope.folders : scope.folders?.rest };
  moveTo(folder, context);
}

function popFolder(_: Invocation, context: Context): void {
  const { scope } = context;
  moveTo(scope.folders?.cwd ?? ANY_TEXT, context);
  scope.folders = scope.folders?.rest;
}

function exportNames({ operands }: Invocation, context: Context): void {
  for (const { text } of operands) {
    const name = /^\w+(?==|$)/.exec(text)?.[0];
    if (!name) continue;
    if (!context.scope.get(name) && name !== text)
      context.scope.set(name, [{ text: text.slice(name.length + 1) }]);
    exportVariable(name, valueOf(name, context)?.[0]?.text ?? ANY_TEXT, context);
  }
}

function declareNames(invocation: Invocation, context: Context): void {
  if (hasOption(invocation, "x")) exportNames(invocation, context);
}

function unsetNames({ operands }: Invocation, { scope }: Context): void {
  for (const { text } of operands) {
    scope.set(text, []);
    if (!Object.hasOwn(scope.exported, text)) continue;
    scope.exported = Object.fromEntries(Object.entries(scope.exported).filter(([name]) => name !== text));
  }
}

/** `read name` gives the variable the text of its input, if that is one known line. */
function readNames({ operands }: Invocation, { scope, stdin }: Context): void {
  const text = stdin && stdin.text.length < 4096 ? stdin.text.trim() : "";
  const isOneLine = operands.length === 1 && text !== "" && !text.includes("\n");
  for (const operand of operands) {
    scope.set(operand.text, [{ text: isOneLine ? text : ANY_TEXT, from: stdin && [stdin] }]);
  }
}

function setOptions({ options, operands, dashesAt }: Invocation, { scope }: Context): void {
  for (const { name, value } of options) {
    if (name === "e" || value?.text === "errexit") scope.stopsOnError = true;
    if (value?.text === "pipefail") scope.pipesFail = true;
  }
  if (dashesAt !== undefined) return scope.set("@", operands.slice(dashesAt));
  for (const { text } of operands) {
    if (text === "errexit" || (text[0] === "+" && text.includes("e"))) scope.stopsOnError = false;
    if (text === "pipefail") scope.pipesFail = false;
  }
}

function shiftArguments({ operands }: Invocation, { scope, line }: Context): void {
  const args = scope.get("@") ?? UNKNOWN;
  const isUnknown = args.at(-1)?.text === ANY_TEXT && args.length === 1;
  if (!isUnknown && line.spend(args.length)) scope.set("@", args.slice(Number(operands[0]?.text ?? 1)));
}

function setTrap({ operands }: Invocation, { line }: Context): void {
  const [script, signal] = operands;
  if (script && signal && script.text !== "-") line.traps.push(script.text);
}

function end(_: Invocation, { scope }: Context): void {
  scope.ended = true;
}

function applyPatch({ operands }: Invocation, { scope, stdin, line }: Context): void {
  const patch = operands[0]?.text ?? stdin?.text ?? "";
  if (line.spend(patch.length)) addPatch(patch, scope.cwd, line, line.commands.at(-1));
}
