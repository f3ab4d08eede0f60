// What can be told of a script's values without running it.

import type { Function as FunctionNode } from "acorn";
import type { Json } from "../../base/json.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";

/** A value that only running the script would give is `ANY_TEXT`, alone or as part of a string. */
export type ScriptValue =
  string | number | boolean | null | ScriptValue[] | Map<string, ScriptValue> | Closure;

export class Closure {
  readonly node: FunctionNode;
  readonly scope: ScriptScope;
  wasCalled = false;

  constructor(node: FunctionNode, scope: ScriptScope) {
    this.node = node;
    this.scope = scope;
  }
}

export class ScriptScope {
  readonly #values = new Map<string, ScriptValue>();
  readonly #parent: ScriptScope | undefined;

  constructor(parent?: ScriptScope) {
    this.#parent = parent;
  }

  get(name: string): ScriptValue {
    const value = this.#values.get(name);
    return value === undefined ? (this.#parent?.get(name) ?? ANY_TEXT) : value;
  }

  declare(name: string, value: ScriptValue): void {
    this.#values.set(name, value);
  }

  assign(name: string, value: ScriptValue): void {
    if (this.#parent && !this.#values.has(name)) this.#parent.assign(name, value);
    else this.#values.set(name, value);
  }
}

const MAX_TEXT_LENGTH = 4 * 1024 * 1024;
const MAX_JSON_VALUES = 100_000;

export function toText(value: ScriptValue | undefined): string {
  return value === undefined || typeof value === "object" ? ANY_TEXT : String(value);
}

/** A script of a few lines can double a string until no memory is left. */
export function joined(parts: readonly string[], separator = ""): string {
  const length = parts.reduce((sum, part) => sum + part.length + separator.length, 0);
  return length > MAX_TEXT_LENGTH ? ANY_TEXT : parts.join(separator);
}

export function toJson(value: ScriptValue, budget = { values: MAX_JSON_VALUES }): Json {
  if (value instanceof Closure || --budget.values < 0) return ANY_TEXT;
  if (Array.isArray(value)) return value.map((item) => toJson(item, budget));
  if (!(value instanceof Map)) return value;
  return Object.fromEntries([...value].map(([key, item]) => [key, toJson(item, budget)]));
}

export function memberOf(owner: ScriptValue, key: string): ScriptValue {
  if (owner instanceof Map) return owner.get(key) ?? ANY_TEXT;
  return Array.isArray(owner) ? (owner[Number(key)] ?? ANY_TEXT) : ANY_TEXT;
}

/** The few built-in functions with which scripts put a command together. */
export function builtInResult(
  name: string,
  owner: ScriptValue,
  [first, second]: readonly ScriptValue[],
): ScriptValue {
  if (name === "join" && Array.isArray(owner)) return joined(owner.map(toText), toText(first ?? ","));
  // Quoting functions replace in text; the unknown parts stay unknown.
  if (name === "replaceAll" && typeof owner === "string" && typeof first === "string" && first !== ANY_TEXT) {
    return joined(owner.split(first), toText(second));
  }
  if (name === "trim" && typeof owner === "string") return owner.trim();
  if (name === "stringify" && typeof first === "string")
    return JSON.stringify(first).replaceAll("\\u0001", ANY_TEXT);
  return ANY_TEXT;
}

export function sum(operator: string | undefined, left: ScriptValue, right: ScriptValue): ScriptValue {
  if (operator !== "+") return ANY_TEXT;
  return typeof left === "number" && typeof right === "number"
    ? left + right
    : joined([toText(left), toText(right)]);
}
