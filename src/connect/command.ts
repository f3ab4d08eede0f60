// The one command string that every agent's entry holds.
import path from "node:path";
import { parse, quote } from "shell-quote";
import { ALL_SCOPES, type HookScope } from "../agents/wiring.ts";
import type { Mode } from "../event/vocabulary.ts";
import { parseMode } from "../home/settings.ts";

export interface HookCommand {
  /** Absolute, or from `~/`. */
  readonly launcher: string;
  readonly agent: string;
  readonly scope: HookScope;
  readonly pinnedMode?: Mode | undefined;
  /** It does nothing where the launcher is missing, rather than exit 127. */
  readonly isGuarded: boolean;
  /** Node and hindcast's program. A managed entry runs them for a user who has no launcher. */
  readonly fallback?: readonly string[] | undefined;
}

export const LAUNCHER_NAME = "hindcast-hook";
const RUNS_HINDCAST = /hindcast-hook\b|hindcast(?:\.js|@[\w.-]+)?["']?\s+(?:--dir\s+\S+\s+)?hook\b/;

/** Any command that runs hindcast's hook, however it was written. */
export function runsHindcast(command: unknown): command is string {
  return typeof command === "string" && RUNS_HINDCAST.test(command);
}

export function flagsOf(command: HookCommand): string[] {
  return [
    "--agent",
    command.agent,
    ...(command.scope === "user" ? [] : ["--entry", command.scope]),
    ...(command.pinnedMode ? ["--mode", command.pinnedMode] : []),
  ];
}

function quotePath(file: string): string {
  if (file.startsWith("~/")) return `~/${quotePath(file.slice(2))}`;
  // Single quotes mean the same to every shell, and to the agent that splits words itself.
  return /^[\w./-]+$/.test(file) ? file : `'${file.replaceAll("'", `'\\''`)}'`;
}

export function formatCommand(command: HookCommand): string {
  const launcher = quotePath(command.launcher);
  const flags = quote(flagsOf(command));
  if (command.fallback) return `test ! -x ${launcher} || exec ${launcher} ${flags}; ${fallbackOf(command)}`;
  return command.isGuarded ? `test ! -x ${launcher} || ${launcher} ${flags}` : `${launcher} ${flags}`;
}

export function fallbackOf(command: HookCommand): string {
  return `${(command.fallback ?? []).map(quotePath).join(" ")} hook ${quote(flagsOf(command))}`;
}

/** The words of a command, with its operators as they are spelled and `$HOME` as `~`. */
function wordsOf(text: string): string[] {
  try {
    const words = parse(text, (name) => (name === "HOME" ? "~" : `$${name}`));
    return words.map((word) => (typeof word === "string" ? word : "op" in word ? word.op : "#"));
  } catch {
    return [];
  }
}

/** Reads what `formatCommand` writes, however it is quoted. Undefined for any other command. */
export function parseCommand(text: string): HookCommand | undefined {
  const all = wordsOf(text);
  const end = all.indexOf(";");
  if (end < 0) return parseWords(all);
  const parsed = all[5] === "exec" ? parseWords(all.slice(0, end).toSpliced(5, 1)) : undefined;
  const managed = parsed && { ...parsed, fallback: all.slice(end + 1, end + 3) };
  return managed && formatCommand(managed) === text ? managed : undefined;
}

function parseWords(all: readonly string[]): HookCommand | undefined {
  const isGuarded = all.slice(0, 3).join(" ") === "test ! -x" && all[4] === "||" && all[3] === all[5];
  const words = isGuarded ? all.slice(5) : all;
  const firstFlag = words.indexOf("--agent");
  // An unquoted path with spaces arrives as several words.
  const launcher = words.slice(0, Math.max(firstFlag, 0)).join(" ");
  const isOnePath = /^~?\//.test(launcher) && words.slice(1, firstFlag).every((word) => /^\w/.test(word));
  if (!isOnePath || path.basename(launcher) !== LAUNCHER_NAME) return undefined;
  const flags = words.slice(firstFlag).join(" ");
  const [, agent, entry = "user", mode] =
    /^--agent (\w+)(?: --entry (\w+))?(?: --mode (\w+))?$/.exec(flags) ?? [];
  const scope = ALL_SCOPES.find((each) => each === entry);
  const pinnedMode = parseMode(mode ?? "");
  if (!agent || !scope || (mode && !pinnedMode)) return undefined;
  return { launcher, agent, scope, pinnedMode, isGuarded };
}

/** The mode that any command, a person's too, holds in its flags. */
export function pinnedModeOf(text: string): Mode | undefined {
  return parseMode(/--mode[ =]["']?(\w+)/.exec(text)?.[1] ?? "");
}

/** Whether the text is one program with its arguments, so that a flag put at its end goes to that program. */
export function isSimpleCommand(text: string): boolean {
  return !/[;&|<>()`#\n]/.test(text);
}

export function abbreviateHome(file: string, userHome: string): string {
  return file.startsWith(`${userHome}/`) ? `~${file.slice(userHome.length)}` : file;
}
