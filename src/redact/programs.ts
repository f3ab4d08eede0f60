// Secrets that only knowledge of the program reveals: `mysql -pX`, `curl -u me:X`.
import { appendTo } from "../base/collections.ts";
import type { Json } from "../base/json.ts";
import { claim, claimAt } from "./claim.ts";
import { restOf, type CommandWord, wordsAfter } from "./command-words.ts";
import { mayHideCommand } from "./hidden-commands.ts";
import type { Level } from "../shell/secret-names.ts";
import table from "./programs.yaml";
import {
  type Anchor,
  type Detector,
  endOf,
  lineBefore,
  moved,
  type Scan,
  type Span,
  startsWord,
} from "./span.ts";

interface Usage {
  readonly programs: string;
  readonly when?: string;
  readonly flags?: readonly string[];
  readonly joined?: readonly string[];
  readonly logins?: readonly string[];
  readonly settings?: readonly string[];
  readonly cookies?: readonly string[];
  readonly after?: readonly string[];
  readonly last?: number;
  readonly piped?: string;
  readonly pipedLogin?: boolean;
  readonly leading?: boolean;
  readonly slash?: boolean;
  readonly level?: Level;
}

const USAGES = new Map<string, Usage[]>();
for (const usage of table as Usage[]) {
  for (const program of usage.programs.split(" ")) appendTo(USAGES, program, usage);
}

/** Short flags may be bundled, with the one that takes a value last: `-sSu`. */
function isFlag(word: string, flag: string): boolean {
  return (
    word === flag || (flag.length === 2 && /^-[sSLkfviIqrc]{1,5}.$/.test(word) && word.endsWith(flag[1]!))
  );
}

function joinedValues(words: readonly CommandWord[], flags: readonly string[] = []): CommandWord[] {
  return flags.flatMap((flag) => {
    const prefix = flag.length > 3 ? `${flag}=` : flag;
    return words
      .filter(
        ({ text }) => text.startsWith(prefix) && !/^-(?:pass|port|key|kdf|print)|^-\w-[a-z-]*$/.test(text),
      )
      .map((word) => restOf(word, prefix.length + Number(word.text[prefix.length] === "=")));
  });
}

function flagValues(words: readonly CommandWord[], flags?: readonly string[]): CommandWord[] {
  if (!flags) return [];
  const separate = words.filter((_, i) => i > 0 && flags.some((flag) => isFlag(words[i - 1]!.text, flag)));
  return [...separate, ...joinedValues(words, flags)];
}

function operandsAfter(words: readonly CommandWord[], phrases: readonly string[] = []): CommandWord[] {
  return phrases.flatMap((phrase) => {
    const parts = phrase.split(" ");
    const index = words.findIndex(({ text }) => text === parts[0]);
    const operand = index < 0 ? undefined : words[index + parts.length];
    // An operand that ends its command; more words after it would make this a sentence.
    const following = words[index + parts.length + 1]?.text ?? "-";
    return operand &&
      !/^\w+=[^=]/.test(operand.text) &&
      (following.startsWith("-") || /\d/.test(operand.text))
      ? [operand]
      : [];
  });
}

function passwordOf(login: CommandWord, separator: RegExp): CommandWord[] {
  const index = login.text.search(separator);
  return index < 0 ? [] : [restOf(login, index + 1)];
}

function ownWords(words: readonly CommandWord[]): readonly CommandWord[] {
  const command = words.findIndex(
    ({ text }, i) => !text.startsWith("-") && !/^-[pfdP]$/.test(words[i - 1]?.text ?? ""),
  );
  return command < 0 ? words : words.slice(0, command);
}

function secretWords(usage: Usage, all: readonly CommandWord[]): CommandWord[] {
  const words = usage.leading ? ownWords(all) : all;
  const operands = words.filter(({ text }) => !text.startsWith("-"));
  return [
    ...flagValues(words, usage.flags),
    ...joinedValues(words, usage.joined),
    ...flagValues(words, usage.logins).flatMap((login) => passwordOf(login, /[:%,]/)),
    ...flagValues(words, usage.settings).flatMap((setting) => passwordOf(setting, /=/)),
    ...operandsAfter(words, usage.after),
    ...(usage.last !== undefined && operands.length >= usage.last ? operands.slice(-1) : []),
    ...(usage.slash ? operands.slice(0, 1).flatMap(oraclePassword) : []),
  ];
}

function oraclePassword(login: CommandWord): CommandWord[] {
  return passwordOf({ start: login.start, text: login.text.replace(/@[^@]*$/, "") }, /(?<=\w)\//);
}

/** `curl -u KEY:` sends a key as the user. */
function keysAsUsers(usage: Usage, words: readonly CommandWord[]): CommandWord[] {
  const logins = flagValues(words, usage.logins).filter(({ text }) => /^[\w+/=-]+:[xX]?$/.test(text));
  return logins.map(({ start, text }) => ({ start, text: text.slice(0, text.indexOf(":")) }));
}

function has(words: readonly CommandWord[], wanted: string): boolean {
  return (
    wanted === "" || words.some(({ text }) => text === wanted || (wanted === "-b" && /^-\w*b\w*$/.test(text)))
  );
}

const ECHO = /^(.*\b(?:echo|printf)) /;
const PIPE = /^[ \t]*\| ?(?:sudo |npx )?$/;
const HERE_STRING = /[ \t]{0,8}<<</y;

function pipedWord(text: string, programStart: number, wordsEnd: number): CommandWord | undefined {
  const hereString = endOf(HERE_STRING, text, wordsEnd);
  if (hereString >= 0) return wordsAfter(text, hereString).words[0];
  const line = lineBefore(text, programStart, 320);
  if (!line.slice(-"| sudo ".length).includes("|")) return undefined;
  const echo = ECHO.exec(line)?.[1];
  if (!echo) return undefined;
  const echoed = wordsAfter(text, programStart - line.length + echo.length);
  const word = PIPE.test(text.slice(echoed.end, programStart)) ? echoed.words.at(-1) : undefined;
  return word && { start: word.start, text: word.text.replace(/\\n$/, "") };
}

function claimWord(scan: Scan, { start, text }: CommandWord, level: Level = "password"): void {
  if (!mayHideCommand(text)) claim(scan, start, start + text.length, level);
}

function claimPiped(scan: Scan, usage: Usage, piped: CommandWord | undefined): void {
  const secret = piped && usage.pipedLogin ? passwordOf(piped, /(?<=^[\w.@-]+):/)[0] : piped;
  if (secret) claimWord(scan, secret, usage.level);
}

function usagesFor(program: string, words: readonly CommandWord[]): Usage[] {
  return (USAGES.get(program) ?? []).filter(({ when }) => has(words, when ?? ""));
}

function claimUsage(scan: Scan, usage: Usage, words: readonly CommandWord[]): void {
  if (words.length === 0) return;
  for (const word of secretWords(usage, words)) claimWord(scan, word, usage.level);
  for (const word of keysAsUsers(usage, words)) claimWord(scan, word, "key");
  for (const word of flagValues(words, usage.cookies)) claimAt(scan, word.start, "cookie");
}

const MAX_PATH = 200;

function programOf(item: Json): string {
  if (typeof item !== "string" || item.length > MAX_PATH) return "";
  const name = item.slice(item.lastIndexOf("/") + 1);
  return USAGES.has(name) ? name : "";
}

/** The secrets that known programs take in a list of arguments, by the index of the one that holds them. */
export function spansInArgv(list: readonly Json[]): Map<number, Span[]> | undefined {
  if (typeof list[0] !== "string" || !list.some(programOf)) return undefined;
  const words: CommandWord[] = [];
  let offset = 0;
  for (const item of list) {
    const text = typeof item === "string" ? item : "";
    words.push({ start: offset, text });
    offset += text.length + 1;
  }

  const scan = { text: words.map(({ text }) => text).join("\n"), spans: [] as Span[] };
  const programs = list.map(programOf);
  for (const program of new Set(programs)) {
    const args = words.slice(programs.indexOf(program) + 1);
    for (const usage of usagesFor(program, args)) claimUsage(scan, usage, args);
  }

  const byIndex = new Map<number, Span[]>();
  let index = 0;
  for (const span of scan.spans.sort((a, b) => a.start - b.start)) {
    while (span.start >= (words[index + 1]?.start ?? Infinity)) index++;
    appendTo(byIndex, index, moved(span, -words[index]!.start));
  }
  return byIndex;
}

const NAME_END = /(?:\.exe)?(?=[ \t"'\\;&)\n]|$)/y;

function detectorFor(program: string): Detector {
  return (scan, at) => {
    const { text } = scan;
    const nameEnd = endOf(NAME_END, text, at + program.length);
    if (nameEnd < 0 || !text.startsWith(program, at) || !startsWord(text, at) || text[at - 1] === ".")
      return 0;
    const { words, end } = wordsAfter(text, nameEnd);
    const usages = usagesFor(program, words);
    for (const usage of usages) claimUsage(scan, usage, words);
    const piping = usages.find(({ piped }) => piped !== undefined && has(words, piped));
    if (piping) claimPiped(scan, piping, pipedWord(text, at, end));
    for (const word of words) claimInScript(scan, word, program);
    return end;
  };
}

/** A quoted argument may be a script that runs the same program: `sudo sh -c "sudo -S …"`. */
function claimInScript(scan: Scan, script: CommandWord, program: string): void {
  if (!script.text.includes(" ")) return;
  const inner: Scan = { text: script.text, spans: [] };
  for (let at = inner.text.indexOf(`${program} `); at >= 0;) {
    const next = detectorFor(program)(inner, at) || at + 1;
    at = inner.text.indexOf(`${program} `, next);
  }
  for (const span of inner.spans) scan.spans.push(moved(span, script.start));
}

export function programAnchors(): Anchor[] {
  return [...USAGES.keys()].flatMap((program) => {
    const detect = detectorFor(program);
    const literals = program.length > 2 ? [program] : [`${program} `, `${program}"`, `${program}'`];
    return literals.map((literal) => ({ literal, detect }));
  });
}
