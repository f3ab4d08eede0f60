// The words of one simple command, in a shell line or in an argv list that was written out as text.
import { plainEnd, readQuoted } from "./read-value.ts";
import { endOf } from "./span.ts";

export interface CommandWord {
  /** Where `text` starts, past any opening quote. */
  readonly start: number;
  readonly text: string;
}

const GAP = /(?:[ \t]|\\\r?\n){1,200}/y;
const LIST_GAP = /,\s{0,80}\[?(?=\\*["'])/y;
const LIST_START = /\\{0,15}["'](?=,)/y;
const SUBSTITUTION = /\$\([^()\n]{0,200}\)/y;
const MAX_WORDS = 200;

function readWord(text: string, at: number): { word: CommandWord; next: number } | undefined {
  const quoted = readQuoted(text, at);
  if (quoted) {
    const word = {
      start: quoted.start,
      text: quoted.quote === "`" ? "" : text.slice(quoted.start, quoted.end),
    };
    return { word, next: quoted.next };
  }
  let end = plainEnd(text, at);
  if (end === at) return undefined;
  // A quote within a word opens a value only after a flag or a name: -p'x', user:"x".
  if (/^-\w\w?$|[=:%]$/.test(text.slice(at, end))) end = readQuoted(text, end)?.next ?? end;
  end = Math.max(end, endOf(SUBSTITUTION, text, end - 1));
  return { word: { start: at, text: text.slice(at, end) }, next: end };
}

/** The words after a program's name, which ends at `from`, and the position after them. */
export function wordsAfter(text: string, from: number): { words: CommandWord[]; end: number } {
  const listStart = endOf(LIST_START, text, from);
  const gap = listStart < 0 ? GAP : LIST_GAP;
  const words: CommandWord[] = [];
  let end = Math.max(from, listStart);
  while (words.length < MAX_WORDS) {
    const start = endOf(gap, text, end);
    const read = start < 0 ? undefined : readWord(text, start);
    if (!read) break;
    words.push(read.word);
    end = read.next;
  }
  return { words, end };
}

/** What is left of a word after its first `offset` characters, without quotes around it. */
export function restOf({ start, text }: CommandWord, offset: number): CommandWord {
  const rest = text.slice(offset);
  const quoted = readQuoted(rest, 0);
  if (quoted?.next !== rest.length || quoted.quote === "`") return { start: start + offset, text: rest };
  return { start: start + offset + quoted.start, text: rest.slice(quoted.start, quoted.end) };
}
