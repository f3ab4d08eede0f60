import { entryOf } from "../../base/collections.ts";
import table from "./built-ins.yaml";
import type { TypedWord } from "./line.ts";

interface FreeCommand {
  /** A name may list several: `"cat, tac"`. */
  readonly names: readonly string[];
  readonly globs?: boolean;
  readonly flags?: string;
  readonly only?: string;
  readonly never?: string;
}

type BuiltInList =
  | "strippedVariables"
  | "quotableVariables"
  | "strippedWrappers"
  | "otherWrappers"
  | "runOtherCommands"
  | "protectedNames"
  | "readers"
  | "patternReaders"
  | "writers"
  | "freeBehindXargs";

const builtIns = table as Record<BuiltInList, string> & { readonly free: readonly FreeCommand[] };

const FREE_COMMANDS = new Map(
  builtIns.free.flatMap((free) =>
    free.names.flatMap((names) => names.split(", ")).map((name) => [name, free]),
  ),
);
const LONGEST_NAME = 3;

const wordSets = new Map<string, ReadonlySet<string>>();
const expressions = new Map<string, RegExp>();

function holds(words: string, word: string): boolean {
  return entryOf(wordSets, words, () => new Set(words.trim().split(/\s+/))).has(word);
}

function fits(source: string, text: string): boolean {
  return entryOf(expressions, source, () => new RegExp(source, "s")).test(text);
}

export function isAmong(list: BuiltInList, word: string | undefined): boolean {
  return word !== undefined && holds(builtIns[list], word);
}

/** `-A3` is `-A` with a value, and `-rn` is two flags. A bare number, as in `git log -3`, is always taken. */
function isListedFlag(word: string, flags: string): boolean {
  if (word.startsWith("--")) return holds(flags, word.split("=")[0] ?? "");
  return [...word.slice(1).replace(/\d+$/, "")].every((letter) => holds(flags, `-${letter}`));
}

function takes({ globs, flags, only, never }: FreeCommand, words: readonly TypedWord[]): boolean {
  const values = words.map(({ value }) => value);
  const text = values.join(" ");
  if (!globs && words.some(({ isGlob }) => isGlob)) return false;
  if ((only !== undefined && !fits(only, text)) || (never !== undefined && fits(never, text))) return false;
  const beforeDashes = values.includes("--") ? values.slice(0, values.indexOf("--")) : values;
  return (
    flags === undefined || beforeDashes.every((word) => !word.startsWith("-") || isListedFlag(word, flags))
  );
}

/** Whether Claude Code takes the command to be read-only, and so runs it without an entry. */
export function isFree(words: readonly TypedWord[]): boolean {
  if (words.some(({ text }) => /\$[?$!#]/.test(text) && text.startsWith('"'))) return false;
  if (words[0]?.value === "xargs") {
    const inner = words.slice(1).find(({ value }) => value !== "-0" && value !== "-r");
    return isAmong("freeBehindXargs", inner?.value);
  }
  const values = words.slice(0, LONGEST_NAME).map(({ value }) => value);
  for (let length = values.length; length > 0; length--) {
    const free = FREE_COMMANDS.get(values.slice(0, length).join(" "));
    if (free) return takes(free, words.slice(length));
  }
  return false;
}
