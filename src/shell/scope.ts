import type { Function as FunctionNode } from "unbash";
import { appendTo } from "../base/collections.ts";
import { ANY_DEPTH, ANY_TEXT } from "../event/partial-text.ts";
import type { Dialect } from "../event/tool-use.ts";
import type { Word } from "./stream.ts";

/** A variable's value. An array has several words. */
export type Value = readonly Word[];

export const UNKNOWN: Value = [{ text: ANY_TEXT }];
const NO_VARIABLES: Readonly<Record<string, string>> = Object.freeze({});

/** A shell's state. A subshell or a branch gets a scope of its own that reads through to its parent. */
export class Scope {
  cwd: string;
  exported = NO_VARIABLES;
  /** What `pushd` remembers, innermost first. */
  folders: { readonly cwd: string; readonly rest: Scope["folders"] } | undefined;
  stopsOnError = false;
  pipesFail = false;
  /** The shell's language, if that is not POSIX. */
  dialect: Dialect | undefined;
  /** It has reached `exit`, `return` or the like. */
  ended = false;
  #variables: Map<string, Value> | undefined;
  #functions: Map<string, FunctionNode> | undefined;
  #parent: Scope | undefined;

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  fork(): Scope {
    const child = new Scope(this.cwd);
    child.#parent = this;
    child.exported = this.exported;
    child.folders = this.folders;
    child.stopsOnError = this.stopsOnError;
    child.pipesFail = this.pipesFail;
    child.dialect = this.dialect;
    return child;
  }

  get(name: string): Value | undefined {
    return this.#variables?.get(name) ?? this.#parent?.get(name);
  }

  set(name: string, value: Value): void {
    (this.#variables ??= new Map()).set(name, value);
  }

  function(name: string): FunctionNode | undefined {
    return this.#functions?.get(name) ?? this.#parent?.function(name);
  }

  define(name: string, definition: FunctionNode): void {
    (this.#functions ??= new Map()).set(name, definition);
  }

  /** Goes on after one of `branches` ran, keeping only what they agree on. Each is a fork of this scope. */
  join(branches: readonly Scope[]): void {
    const live = branches.filter((branch) => !branch.ended);
    const values = new Map<string, Value[]>();
    for (const branch of live) {
      for (const [name, definition] of branch.#functions ?? []) this.define(name, definition);
      for (const [name, value] of branch.#variables ?? []) appendTo(values, name, value);
      if (branch.exported !== this.exported) this.exported = branch.exported;
    }
    for (const [name, list] of values) {
      const before = list.length < live.length ? this.get(name) : undefined;
      this.set(name, (before ? [before, ...list] : list).reduce(eitherValue));
    }
    if (live.length > 0) this.cwd = live.map((branch) => branch.cwd).reduce(eitherFolder);
  }
}

function eitherValue(one: Value, other: Value): Value {
  // The branch that sets a value wins over an empty one, as in `f=""; if …; then f=a; fi`.
  if (one.length === 0 || one[0]?.text === "") return other;
  if (one.length !== 1 || other.length !== 1) return one === other ? one : UNKNOWN;
  const [first = "", second = ""] = [one[0]?.text, other[0]?.text];
  if (first === second) return other;
  const folder = commonFolder(first, second);
  return folder ? [{ text: `${folder}/${ANY_TEXT}` }] : UNKNOWN;
}

function eitherFolder(one: string, other: string): string {
  if (one === other) return one;
  const folder = commonFolder(one, other);
  if (!folder) return ANY_TEXT;
  return folder.endsWith(ANY_DEPTH) ? folder : `${folder}/${folder === one ? ANY_DEPTH : ANY_TEXT}`;
}

function commonFolder(one: string, other: string): string {
  const [first, second] = [`${one}/`, `${other}/`];
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return first.slice(0, Math.max(0, first.lastIndexOf("/", length - 1)));
}
