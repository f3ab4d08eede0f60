import type { Role } from "./program.schema.ts";
import { type OptionSpec, type Program, withoutDashes } from "./program.ts";
import type { Word } from "./stream.ts";

export interface GivenOption {
  readonly name: string;
  readonly value?: Word | undefined;
  readonly role?: Role | undefined;
  /** For an option that the table does not list: the next word, which may or may not be its value. */
  readonly followedBy?: string | undefined;
  /** Where that word stands among the arguments, if it could hide a subcommand. */
  argAt?: number;
}

/** A command's words, part way through being read. */
export interface Cursor {
  readonly words: readonly Word[];
  next: number;
  /** The place of the latest word that follows an option that the table does not list. */
  afterUnlisted?: number;
  readonly options: GivenOption[];
}

/** `/s`, `/s/q` and `/a:h`. Git Bash needs `//s`. */
const SLASH_OPTIONS = /^(\/\/?[a-z?](:[^/]*)?)+$/i;

export function isOption(text: string, program: Program): boolean {
  if (program.style === "key-value") return /^[a-z]+=/.test(text) || text.startsWith("--");
  if (program.style === "slash") return SLASH_OPTIONS.test(text) || program.options.has(text.toLowerCase());
  if (program.style === "plain") return false;
  const { language, optionsFirst } = program.entry;
  if (text[0] === "+" && ((language === "shell" && optionsFirst) || program.options.has("+"))) return true;
  // An option may lack dashes, as in `yarn workspace api add`.
  return text[0] === "-" ? text.length > 1 : program.options.has(text);
}

/** Reads the option in `word`, and any values that follow it at the cursor. */
export function readOption(word: Word, program: Program, cursor: Cursor): void {
  const { text } = word;
  if (program.style === "slash") return readSlashOptions(text, program, cursor);
  const isWhole =
    text[1] === "-" || text[0] === "+" || ["single-dash", "key-value", "powershell"].includes(program.style);
  if (!isWhole && !program.options.has(text)) return readCluster(word, program, cursor);
  const equals = text.indexOf(program.style === "powershell" ? ":" : "=");
  const spelled = equals < 0 ? text : text.slice(0, equals);
  const attached = equals < 0 ? undefined : { text: text.slice(equals + 1), from: word.from };
  const spec = findOption(spelled, program);
  if (spec) give(spec, attached, cursor);
  else giveUnlisted(withoutDashes(spelled), attached, cursor);
}

function readSlashOptions(text: string, program: Program, cursor: Cursor): void {
  for (const part of text.toLowerCase().split("/").filter(Boolean)) {
    const spelled = `/${part.split(":", 1)[0]}`;
    give(program.options.get(spelled) ?? { name: spelled, takes: "nothing" }, undefined, cursor);
  }
}

function readCluster({ text, from }: Word, program: Program, cursor: Cursor): void {
  if (/^-\d+$/.test(text)) return void cursor.options.push({ name: text.slice(1) });
  const seen = new Set<string>();
  for (let at = 1; at < text.length; at++) {
    const letter = text.charAt(at);
    if (seen.has(letter)) continue;
    seen.add(letter);
    const listed = program.options.get(`-${letter}`);
    const rest = text.slice(at + 1);
    if (!listed && !rest) return giveUnlisted(letter, undefined, cursor);
    const spec = listed ?? { name: letter, takes: "nothing" };
    if (rest && (spec.takes !== "nothing" || rest[0] === "=")) {
      // `kubectl -n=prod` means `prod`, but in `cut -d=` the sign is the value.
      return give(spec, { text: rest[0] === "=" && rest !== "=" ? rest.slice(1) : rest, from }, cursor);
    }
    give(spec, undefined, cursor);
  }
}

function give(spec: OptionSpec, attached: Word | undefined, cursor: Cursor): void {
  const takesWord = spec.takes === "pair" || (spec.takes === "value" && !attached);
  const value = takesWord ? cursor.words[cursor.next++] : attached;
  if (spec.takes === "pair") cursor.next++;
  if (spec.implies) for (const name of spec.implies) cursor.options.push({ name });
  else cursor.options.push({ name: spec.name, value, role: spec.role });
}

function giveUnlisted(name: string, value: Word | undefined, cursor: Cursor): void {
  const { words, next, options } = cursor;
  if (!value) cursor.afterUnlisted = next;
  const following = words[next]?.text;
  options.push({ name, value, followedBy: following?.startsWith("-") ? undefined : following });
}

export function findOption(spelled: string, program: Program): OptionSpec | undefined {
  const exact = program.options.get(spelled);
  if (exact) return exact;
  if (program.style === "single-dash") return program.options.get(`-${withoutDashes(spelled)}`);
  if (program.style === "powershell") {
    // A parameter's name may be cut short, and in any letter case. The entry's order settles a tie.
    const start = `-${withoutDashes(spelled).toLowerCase()}`;
    return [...program.options].find(([spelling]) => spelling.toLowerCase().startsWith(start))?.[1];
  }
  if (!program.entry.abbreviates || !spelled.startsWith("--")) return undefined;
  let found: OptionSpec | undefined;
  for (const [spelling, spec] of program.options) {
    if (!spelling.startsWith(spelled)) continue;
    if (found && found.name !== spec.name) return undefined;
    found = spec;
  }
  return found;
}

/** `--force --no-force` and `--no-verify --verify` leave the first flag unset. */
export function withoutCancelled(options: GivenOption[]): GivenOption[] {
  if (!options.some(({ name }) => name.startsWith("no-"))) return options;
  const later = new Set<string>();
  const kept = options.toReversed().filter(({ name }) => {
    later.add(name);
    return !later.has(name.startsWith("no-") ? name.slice(3) : `no-${name}`);
  });
  return kept.reverse();
}
