// Redacts parsed JSON, where a secret's name may be a key, a sibling or the previous item of a list.
import type { Json, JsonObject } from "../event/json.ts";
import { claimValue } from "./claim.ts";
import type { Word } from "./command-words.ts";
import { type Level, levelOf } from "./names.ts";
import { claimArguments, isKnownProgram } from "./programs.ts";
import type { Span } from "./span.ts";

export interface TextRedaction {
  /** `known` are spans that the text's place in the structure revealed. */
  text(text: string, found: Set<string> | undefined, known?: Span[]): string;
  /** Only what hindcast itself recognises, without the user's patterns. */
  identifier(text: string, found: Set<string> | undefined): string;
}

const ID_KEY =
  /^(?:(?:parent_?)?(?:session|conversation|thread|task|turn|generation|agent|(?:tool_?)?(?:call|use))_?id)$/i;
const NAME_KEYS = ["name", "Name", "key", "Key", "ParameterKey"];
const VALUE_KEYS = new Set(["value", "Value", "ParameterValue"]);
const MAX_KEYS = 20_000;

interface KeyFacts {
  readonly isId: boolean;
  readonly level: Level | undefined;
}

function spansInValue(text: string, level: Level): Span[] {
  const scan = { text, spans: [] };
  if (!text.includes("\n"))
    claimValue(scan, { start: 0, end: text.length, quote: '"', next: text.length }, level);
  return scan.spans;
}

function levelOfPair(object: JsonObject): Level | undefined {
  const name = NAME_KEYS.map((key) => object[key]).find((value) => typeof value === "string");
  return name === undefined ? undefined : levelOf(name);
}

/** The secrets that known programs take, by the index of the argument that holds them. */
function spansInArgv(list: readonly Json[]): Map<number, Span[]> | undefined {
  let byIndex: Map<number, Span[]> | undefined;
  const first = list[0];
  if (typeof first !== "string" || list.length < 2 || list.length > 200) return undefined;
  const texts = list.map((item) => (typeof item === "string" ? item : ""));
  const programs = texts.map((text) => (text.length > 200 ? "" : text.slice(text.lastIndexOf("/") + 1)));
  if (!programs.some(isKnownProgram)) return undefined;
  let offset = 0;
  const words = texts.map((text): Word => ({ start: (offset += text.length + 1) - text.length - 1, text }));
  const scan = { text: texts.join("\n"), spans: [] as Span[] };
  for (const program of new Set(programs.filter(isKnownProgram))) {
    claimArguments(scan, program, words.slice(programs.indexOf(program) + 1));
  }
  for (const span of scan.spans) {
    const index = words.findLastIndex(({ start }) => start <= span.start);
    const { start } = words[index]!;
    const moved = { ...span, start: span.start - start, end: span.end - start };
    (byIndex ??= new Map()).set(index, [...(byIndex.get(index) ?? []), moved]);
  }
  return byIndex;
}

/** `["--token", x]`, or a header as `["Authorization", x]`. */
function levelAfter(list: readonly Json[], index: number): Level | undefined {
  const name = list[index - 1];
  if (typeof name !== "string" || !/^[\w-]+$/.test(name)) return undefined;
  const level = levelOf(name);
  return !level || name.startsWith("-") ? level : level === "cookie" || level === "vague" ? level : "key";
}

export function createJsonRedactor(redact: TextRedaction): (value: Json, found?: Set<string>) => Json {
  // Payloads repeat a few hundred keys, so those that hold no secret are only scanned once.
  const cleanKeys = new Map<string, KeyFacts>();

  function visit(value: Json, level: Level | undefined, found: Set<string> | undefined, depth: number): Json {
    if (typeof value === "string") return redact.text(value, found, level && spansInValue(value, level));
    if (typeof value === "number" && level === "password") {
      const redacted = visit(String(value), level, found, depth);
      return redacted === String(value) ? value : redacted;
    }
    if (typeof value !== "object" || value === null) return value;
    return Array.isArray(value)
      ? visitList(value, level, found, depth)
      : visitObject(value as JsonObject, found, depth);
  }

  function visitList(
    list: readonly Json[],
    level: Level | undefined,
    found: Set<string> | undefined,
    depth: number,
  ): Json {
    const argv = spansInArgv(list);
    let copy: Json[] | undefined;
    for (let i = 0; i < list.length; i++) {
      const item = list[i]!;
      const known = argv?.get(i);
      const redacted = known
        ? redact.text(item as string, found, known)
        : visit(item, level ?? (i > 0 ? levelAfter(list, i) : undefined), found, depth + 1);
      if (redacted !== item) (copy ??= [...list])[i] = redacted;
    }
    return copy ?? list;
  }

  function visitObject(object: JsonObject, found: Set<string> | undefined, depth: number): Json {
    const keys = Object.keys(object);
    let entries: [string, Json | undefined][] | undefined;
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i]!;
      const value = object[key];
      let facts = cleanKeys.get(key);
      let newKey = key;
      if (!facts) {
        facts = { isId: ID_KEY.test(key), level: levelOf(key) };
        const inKey = new Set<string>();
        newKey = redact.text(key, inKey);
        for (const print of inKey) found?.add(print);
        if (inKey.size === 0 && key.length < 100 && cleanKeys.size < MAX_KEYS) cleanKeys.set(key, facts);
      }
      let redacted = value;
      if (facts.isId && typeof value === "string") {
        // Deeper down, an id is whatever a tool chose to call one.
        if (depth > 0) redacted = redact.identifier(value, found);
      } else if (value !== undefined) {
        redacted = visit(value, VALUE_KEYS.has(key) ? levelOfPair(object) : facts.level, found, depth + 1);
      }
      if (redacted === value && newKey === key) continue;
      entries ??= Object.entries(object);
      entries[i] = [newKey, redacted];
    }
    return entries ? Object.fromEntries(entries) : object;
  }

  return (value, found) => visit(value, undefined, found, 0);
}
