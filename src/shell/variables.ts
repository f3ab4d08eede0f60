import type { ParameterExpansionPart } from "unbash";
import { ANY_TEXT, isKnown } from "../event/partial-text.ts";
import { type Context, LIMITS } from "./line.ts";
import { fileName } from "./paths.ts";
import { UNKNOWN, type Value } from "./scope.ts";
import { isSecretVariable } from "./secret-names.ts";
import { newStream, SOME_NUMBER } from "./stream.ts";

/** Where these usually point, from the home folder. */
const HOME_FOLDERS = new Map([
  ["HOME", ""],
  ["USERPROFILE", ""],
  ["APPDATA", "/AppData/Roaming"],
  ["LOCALAPPDATA", "/AppData/Local"],
  ["XDG_CACHE_HOME", "/.cache"],
  ["XDG_CONFIG_HOME", "/.config"],
  ["XDG_DATA_HOME", "/.local/share"],
  ["XDG_STATE_HOME", "/.local/state"],
  ["HINDCAST_HOME", "/.hindcast"],
  ["CLAUDE_CONFIG_DIR", "/.claude"],
  ["CODEX_HOME", "/.codex"],
]);
/** Where these usually point on Windows. */
const SYSTEM_FOLDERS = new Map([
  ["SYSTEMDRIVE", "/c"],
  ["SYSTEMROOT", "/c/Windows"],
  ["WINDIR", "/c/Windows"],
  ["PROGRAMFILES", "/c/Program Files"],
  ["PROGRAMDATA", "/c/ProgramData"],
]);
const TEMPORARY = /^(TMPDIR|TMP|TEMP|RUNNER_TEMP)$/;
const NUMERIC = /^([$!?#]|RANDOM|UID|PPID|BASHPID|SECONDS|lastexitcode|pid)$/;

/** Undefined for a variable that the line did not set and that has no usual value. */
export function valueOf(name: string, context: Context): Value | undefined {
  const { scope, line } = context;
  if (name === "PWD") return [{ text: scope.cwd }];
  if (name === "*") return scope.get("@");
  // An agent's shell has no arguments, so a `$1` that was meant for an inner shell is empty.
  if (/^[1-9]\d*$/.test(name)) return (scope.get("@") ?? []).slice(Number(name) - 1, Number(name));
  const value = scope.get(name);
  if (value) return value;
  const inHome = HOME_FOLDERS.get(name);
  if (inHome !== undefined) return [{ text: line.home + inHome }];
  const systemFolder = SYSTEM_FOLDERS.get(name);
  if (systemFolder) return [{ text: systemFolder }];
  if (TEMPORARY.test(name)) return [{ text: "/tmp" }];
  if (name === "CLAUDE_PROJECT_DIR" && line.root) return [{ text: line.root }];
  if (name === "SHELL" || name === "BASH") return [{ text: "/bin/sh" }];
  if (name === "USER" || name === "LOGNAME") return [{ text: fileName(line.home) }];
  return NUMERIC.test(name) ? [{ text: SOME_NUMBER }] : undefined;
}

/** The value of a variable that `valueOf` does not know. */
export function unknownValue(name: string): Value {
  if (!isSecretVariable(name)) return UNKNOWN;
  return [{ text: ANY_TEXT, from: [{ ...newStream(ANY_TEXT), isSecretVariable: true }] }];
}

export function exportVariable(name: string, text: string, { scope, line }: Context): void {
  if (Object.keys(scope.exported).length < LIMITS.links) scope.exported = { ...scope.exported, [name]: text };
  else line.pastLimits = true;
}

/** `${name…}`. `operands` are the expanded words that follow its operator. */
export function parameterValue(part: ParameterExpansionPart, operands: Value, context: Context): Value {
  if (part.prefix) return part.prefix === "#" ? [{ text: SOME_NUMBER }] : UNKNOWN;
  // zsh's `${=name}` and `${(f)name}` only say how to split the value.
  const split = /^\$\{(?:[=~^]+|\([f@z]+\))(\w+)\}$/.exec(part.text)?.[1];
  if (split) return valueOf(split, context) ?? UNKNOWN;
  const value = elementsOf(valueOf(part.parameter, context), part, context);
  const { operation } = part;
  if (!operation) return value ?? unknownValue(part.parameter);
  if (operation.type === "Default") {
    let chosen = withDefault(value, operation.operator, operands);
    // `${TOKEN:-unset}` gives the token where there is one.
    const from =
      value || operation.operator.endsWith("+") ? undefined : unknownValue(part.parameter)[0]?.from;
    if (from) chosen = chosen.map((word) => ({ ...word, from: [...(word.from ?? []), ...from] }));
    if (operation.operator.endsWith("=")) context.scope.set(part.parameter, chosen);
    return chosen;
  }
  if (!value || operation.type !== "Remove") return UNKNOWN;
  const pattern = operands[0]?.text ?? "";
  return value.map((word) => ({ ...word, text: trimmed(word.text, operation.operator, pattern) }));
}

/** `${name:-other}`, `${name:=other}`, `${name:+other}` and `${name:?message}`. */
function withDefault(value: Value | undefined, operator: string, other: Value): Value {
  const fallsBack = /[-=]$/.test(operator);
  if (!value) return fallsBack && other[0]?.text ? [{ ...other[0], isAssumed: true }] : UNKNOWN;
  const isEmpty = value.every((word) => word.text === "");
  if (operator.endsWith("+")) return isEmpty ? [] : other;
  return isEmpty && fallsBack ? other : value;
}

function elementsOf(
  value: Value | undefined,
  { index, parameter }: ParameterExpansionPart,
  { scope }: Context,
): Value | undefined {
  if (parameter === "@" || parameter === "*" || index?.text === "@" || index?.text === "*") return value;
  const position = index ? Number(index.text) - (scope.dialect === "zsh" ? 1 : 0) : 0;
  return Number.isInteger(position) ? value?.slice(position, position + 1) : undefined;
}

/** `${text%pattern}` and its kin, for a literal pattern with at most a star at its inner end. */
function trimmed(text: string, operator: string, pattern: string): string {
  const fromStart = operator[0] === "#";
  const hasStar = fromStart ? pattern.startsWith("*") : pattern.endsWith("*");
  const literal = hasStar ? pattern.slice(fromStart ? 1 : 0, fromStart ? undefined : -1) : pattern;
  if (text.includes(ANY_TEXT) || !isKnown(literal) || /[*?[]/.test(literal)) return ANY_TEXT;
  if (!hasStar && !(fromStart ? text.startsWith(literal) : text.endsWith(literal))) return text;
  const isLongest = hasStar && operator.length === 2;
  const at = fromStart === isLongest ? text.lastIndexOf(literal) : text.indexOf(literal);
  if (at < 0) return text;
  return fromStart ? text.slice(at + literal.length) : text.slice(0, at);
}
