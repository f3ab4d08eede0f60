// Redacts parsed JSON, where a secret's name may be a key, a sibling or the previous item of a list.
import { isObject, type Json, type JsonObject } from "../base/json.ts";
import { claimValue } from "./claim.ts";
import { type Level, levelOf } from "../shell/secret-names.ts";
import { spansInArgv } from "./programs.ts";
import type { Span } from "./span.ts";

export interface KeyFacts {
  readonly isId: boolean;
  /** The key holds the value of a pair of name and value. */
  readonly isValue: boolean;
  readonly level: Level | undefined;
}

export interface TextRedaction {
  /** Payloads repeat a few hundred keys, so one that holds no secret is scanned only once. */
  readonly cleanKeys: Map<string, KeyFacts>;
  /** `known` are spans that the text's place in the structure revealed. */
  text(text: string, known?: Span[]): string;
  /** Only what is a secret on its face: neither the user's patterns nor copies. */
  identifier(text: string): string;
}

const ID_KEY =
  /^(?:parent_?)?(?:session|conversation|thread|task|turn|generation|agent|(?:tool_?)?(?:call|use))_?id$/i;
/** A field's name, rather than data that is used as a key. */
const PLAIN_KEY = /^[a-z][A-Za-z_]{0,40}$/;
const MAX_KEYS = 10_000;
const NAME_KEYS = ["name", "Name", "key", "Key", "ParameterKey"];
const VALUE_KEY = /^(?:value|(?:Parameter)?Value)$/;

function spansInValue(text: string, level: Level): Span[] {
  const scan = { text, spans: [] };
  const end = text.trimEnd().length;
  if (text.lastIndexOf("\n", end - 1) < 0) claimValue(scan, { start: 0, end, quote: '"', next: end }, level);
  return scan.spans;
}

function levelOfPair(object: JsonObject): Level | undefined {
  const name = NAME_KEYS.map((key) => object[key]).find((value) => typeof value === "string");
  return name === undefined ? undefined : levelOf(name);
}

/** `["--token", x]`, or a header as `["Authorization", x]`. Longer lists of names are only names. */
function levelAfter(list: readonly Json[], index: number): Level | undefined {
  const name = index > 0 ? list[index - 1] : undefined;
  if (typeof name !== "string" || !/^[\w-]{3,100}$/.test(name)) return undefined;
  const level = levelOf(name);
  if (level === "token" && name.startsWith("--")) return "secret";
  if (!level || name.startsWith("-") || level === "cookie" || level === "vague") return level;
  return list.length === 2 || list[index - 2] === "set" ? "auth" : "vague";
}

function visitList(list: readonly Json[], level: Level | undefined, redact: TextRedaction): Json {
  const argv = spansInArgv(list);
  let copy: Json[] | undefined;
  for (let i = 0; i < list.length; i++) {
    const item = list[i]!;
    const known = argv?.get(i);
    const redacted = known
      ? redact.text(item as string, known)
      : visit(item, level ?? levelAfter(list, i), redact);
    if (redacted !== item) (copy ??= [...list])[i] = redacted;
  }
  return copy ?? list;
}

function learnKey(key: string, redacted: string, { cleanKeys }: TextRedaction): KeyFacts {
  const facts = { isId: ID_KEY.test(key), isValue: VALUE_KEY.test(key), level: levelOf(key) };
  if (redacted === key && PLAIN_KEY.test(key) && cleanKeys.size < MAX_KEYS) cleanKeys.set(key, facts);
  return facts;
}

function visitObject(
  object: JsonObject,
  level: Level | undefined,
  redact: TextRedaction,
  isRoot = false,
): Json {
  const keys = Object.keys(object);
  let entries: [string, Json | undefined][] | undefined;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!;
    const value = object[key];
    const known = redact.cleanKeys.get(key);
    const newKey = known ? key : redact.text(key);
    const facts = known ?? learnKey(key, newKey, redact);
    let redacted = value;
    if (typeof value === "string" && facts.isId) {
      // The payload's own ids stay. A nested one is checked, since a tool may call anything an id.
      if (!isRoot) redacted = redact.identifier(value);
    } else if (value) {
      redacted = visit(value, facts.isValue ? (levelOfPair(object) ?? level) : facts.level, redact);
    }
    if (redacted === value && newKey === key) continue;
    entries ??= Object.entries(object);
    entries[i] = [newKey, redacted];
  }
  return entries ? Object.fromEntries(entries) : object;
}

function visit(value: Json, level: Level | undefined, redact: TextRedaction): Json {
  if (typeof value === "string") return redact.text(value, level && spansInValue(value, level));
  if (typeof value === "number" && level === "password" && value > 9999)
    return visit(String(value), level, redact);
  if (typeof value !== "object" || value === null) return value;
  return isObject(value) ? visitObject(value, level, redact) : visitList(value, level, redact);
}

export function redactJson(value: Json, redact: TextRedaction): Json {
  return isObject(value) ? visitObject(value, undefined, redact, true) : visit(value, undefined, redact);
}
