// Where a value ends. A value is never read so far that a command could vanish into its marker.
import { lazily } from "../base/lazily.ts";
import { holdsCommand, mayHideCommand } from "./hidden-commands.ts";
import { isGenerated, isSymbolHeavy } from "./looks.ts";
import { endOf, lineBefore, matchAt } from "./span.ts";
import { SAMPLE } from "./values.ts";

export interface ValueSpan {
  readonly start: number;
  readonly end: number;
  /** The quote around it, or "". */
  readonly quote: string;
  /** The position after it and its closing quote. */
  readonly next: number;
}

export function sampleOf(text: string, { start, end }: ValueSpan): string {
  return text.slice(start, Math.min(end, start + SAMPLE));
}

const OPENING_QUOTE = /\\{0,15}["'`]/y;
const PLAIN_RUN = /[^\s\0-\x1f"'`\\;&|<>()]*/y;
const SHORT_PLAIN_RUN = lazily(() => new RegExp(`${PLAIN_RUN.source.slice(0, -1)}{0,${SAMPLE}}`, "y"));
const SHELL_ESCAPE = /\\[!$&#;()*@/]/y;
const MAX_ESCAPES = 64;
const BACKSLASH = 92;

/** Finds the quote that is escaped as the opening one was: by 0, 1, 3 or 7 backslashes, as JSON nests. */
function closingQuote(text: string, from: number, quote: string, escapes: number): number {
  const wanted = quote.charCodeAt(0);
  let backslashes = 0;
  for (let i = from; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === 10) return -1;
    if (code === wanted) {
      if (backslashes < escapes) return -1;
      if (quote === "'" || backslashes % (2 * escapes + 2) === escapes) return i - escapes;
    }
    backslashes = code === BACKSLASH ? backslashes + 1 : 0;
  }
  return -1;
}

export function readQuoted(text: string, at: number): ValueSpan | undefined {
  const start = endOf(OPENING_QUOTE, text, at);
  if (start < 0) return undefined;
  const quote = text[start - 1]!;
  const end = closingQuote(text, start, quote, start - at - 1);
  return end < 0 ? undefined : { start, end, quote, next: end + start - at };
}

/** Where an unquoted shell word ends. */
export function plainEnd(text: string, at: number): number {
  let end = endOf(PLAIN_RUN, text, at);
  for (let i = 0; i < MAX_ESCAPES && endOf(SHELL_ESCAPE, text, end) >= 0; i++) {
    end = endOf(PLAIN_RUN, text, end + 2);
  }
  return end;
}

const LINE_LIMIT = 400;

/** In `echo "token=" && rm x && echo "done"`, the quote after the name closes a string. */
function isBetweenStrings(text: string, { start, end, quote, next }: ValueSpan): boolean {
  const value = text.slice(start, end);
  if (/^\w[\w./+=@!#%^*:~-]*$/.test(value)) return false;
  if (mayHideCommand(value)) return true;
  if (isGenerated(value.slice(0, SAMPLE)) && !holdsCommand(value)) return false;
  if (/^[+,.)\]}].*[+,.([{:]$|^[,)\]}]\s/.test(value.slice(0, SAMPLE)) && value.length < 40) return true;
  const line = lineBefore(text, start - (next - end), LINE_LIMIT);
  if (next - end > 1 || line.length === LINE_LIMIT) return false;
  return line.replace(/\\.|\w'(?:s|t|re|ll)\b/g, "").split(quote).length % 2 === 0;
}

const LINE_END = /[ \t]{0,80}(?:$|\r?\n|\\[rn]|\x1b|(?<=[ \t])#)/y;

export function endsLine(text: string, at: number): boolean {
  return endOf(LINE_END, text, at) >= 0;
}

const WHOLE_RUN = /[^\s\0-\x1f"'`\\]{1,128}/y;
const CALL = /^[\w.&*!:$]*[(<[].*[);,>{(?]$|^[\w.]+\($|\(\)|^[\w:$]+->|^\w+\.[\w.]+\(/;

/** Whether a bracket in the run may close one that opened before it, as in `$(a --token b)`. */
function closesBracket(text: string, at: number, run: string): boolean {
  return run.includes(")") && lineBefore(text, at, LINE_LIMIT).includes("(");
}

/** A person's password with an operator in it, such as `Tr0ub4dor&3`. */
const HAND_MADE = /^(?=.*[A-Z])(?=.*\d)[\w!#$%*@^-]+(?:[&;][\w!#$%*@^-]+|\(\w+\)[\d!]+)$/;
/** An operator and then a word that could take the arguments after it. */
const OPEN_COMMAND = /[;&|<>(](?:[\w./~$-]*|[[{!]+|\w+=.*)$/;

/**
 * In a settings file, a log or a quoted header, a password may hold what a shell would take for
 * operators. It then runs to the next space or quote. Returns that end, or -1.
 */
function endPastOperators(text: string, at: number, startsLine: boolean): number {
  const run = matchAt(WHOLE_RUN, text, at)?.[0];
  if (!run || holdsCommand(run)) return -1;
  const end = at + run.length;
  const isLast = endsLine(text, end);
  const endsStatement = /^[^;&|]*[;&|]$/.test(run);
  if (isLast && startsLine) {
    const isCode = endsStatement ? !isSymbolHeavy(run) : CALL.test(run) && !isGenerated(run);
    return isCode ? -1 : end;
  }
  if (endsStatement || /\(\)|[(=:,]$/.test(run) || closesBracket(text, at, run)) return -1;
  if (isLast || text[end] === '"' || text[end] === "'")
    return isGenerated(run) || HAND_MADE.test(run) ? end : -1;
  return text[end] === " " && isSymbolHeavy(run) && !OPEN_COMMAND.test(run) ? end : -1;
}

/** The next setting of a list: `,user=`, or `&user=` in an encoded address. */
const NEXT_SETTING = /%26\w+(?:%3D|$)|[,}][\w.-]+[=:]|(?<=^\w\w?),/;
/** The same, where the password itself may hold a comma and a colon. */
const NEXT_NAMED_SETTING =
  /%26\w+(?:%3D|$)|[,}](?:[a-z_.-]+|[A-Z_]{4,}|[A-Z][a-z]{2,}|[A-Za-z][a-z]+(?:[A-Z][a-z]{2,})+)[=:]/;
const CLOSING_PUNCTUATION = /(?=[\]}]{1,8}[,.]?$)(?<![[{].*)|(?<!\.)[,.:]$/;

const TYPICAL_PASSWORD = 40;

/** How much of an unquoted word is the value, without the list or sentence that goes on after it. */
function ownLength(word: string, ownsLine: boolean): number {
  if (!/[%,.:\]}]/.test(word)) return word.length;
  const generated = isGenerated(word.slice(0, TYPICAL_PASSWORD));
  if (generated && ownsLine && /[!#%^*~?@&]./.test(word)) return word.length;
  const next = word.search(generated ? NEXT_NAMED_SETTING : NEXT_SETTING);
  if (next >= 0) return next;
  const closing = /[.:]$/.test(word) && isSymbolHeavy(word) ? -1 : word.search(CLOSING_PUNCTUATION);
  return closing >= 0 ? closing : word.length;
}

function readPlain(text: string, start: number, startsLine: boolean): ValueSpan {
  const sampled = endOf(SHORT_PLAIN_RUN(), text, start);
  // The end of a long run is only looked for once its start has been judged a secret.
  let end = sampled - start === SAMPLE ? sampled : plainEnd(text, start);
  if (";&|<>()".includes(text[end] ?? " ")) end = Math.max(end, endPastOperators(text, start, startsLine));
  const word = text.slice(start, Math.min(end, start + SAMPLE));
  const length = ownLength(word, startsLine && endsLine(text, end));
  if (length < word.length && length < SAMPLE - 1) end = start + length;
  return { start, end, quote: "", next: end };
}

/** The value at `at`. `startsLine` says that its name is the first thing on the line. */
export function readValue(text: string, at: number, startsLine = false): ValueSpan | undefined {
  const quoted = readQuoted(text, at);
  if (quoted) return isBetweenStrings(text, quoted) ? undefined : quoted;
  // Output that was cut short can end within a quoted value.
  const afterQuote = endOf(OPENING_QUOTE, text, at);
  if (afterQuote < 0) return readPlain(text, at, startsLine);
  const value = readPlain(text, afterQuote, false);
  return value.end - value.start >= 12 && text[afterQuote - 1] !== "`" ? value : undefined;
}
