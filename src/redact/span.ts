import { lazily } from "../base/lazily.ts";

/** Where a secret lies in a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly kind: string;
  /** What to fingerprint, where the text holds the secret encoded or wrapped over lines. */
  readonly secret?: string;
  /** Known by its own characters, which names it better than its position does. */
  readonly byShape?: boolean;
}

export function moved(span: Span, by: number): Span {
  return { ...span, start: span.start + by, end: span.end + by };
}

/** One pass over one text. */
export interface Scan {
  readonly text: string;
  readonly spans: Span[];
  /** The text is an output or a prompt. Rules judge no command in those, so a value may hold shell symbols. */
  readonly isPrinted?: boolean;
}

/**
 * Looks closer where one of its anchors occurs. It may return a position before which it
 * has nothing more to find, so that no stretch of text is read again and again.
 */
export type Detector = (scan: Scan, at: number) => number | void;

export interface Anchor {
  /** At least three characters. Lower-case letters match either case. */
  readonly literal: string;
  readonly detect: Detector;
}

export function anyOf(...patterns: RegExp[]): () => RegExp {
  return lazily(() => new RegExp(patterns.map(({ source }) => source).join("|")));
}

/** Matches a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the match of a sticky pattern at `at` ends, or -1. */
export function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** A colour code, raw or as JSON and shells escape it. */
export const COLOUR = String.raw`(?:\x1b|\\(?:u001[bB]|x1[bB]|033|e))\[[\d;]{0,24}[mK]`;

const AFTER_ESCAPE = lazily(
  () => new RegExp(String.raw`(?<=\\[nrt]|%[\dA-F]{2}|\\u00[\da-f]{2}|${COLOUR})`, "y"),
);
/** A quick test for `AFTER_ESCAPE`: every escape holds one of these. */
const ESCAPE_SIGNS = ["\\", "%", "["];

export function isAlphanumeric(code: number): boolean {
  const letter = code | 32;
  return (letter >= 97 && letter <= 122) || (code >= 48 && code <= 57);
}

/** Whether a word starts at `at`. One does after `\n` or a colour code, although those end in a letter. */
export function startsWord(text: string, at: number): boolean {
  if (at === 0 || !isAlphanumeric(text.charCodeAt(at - 1))) return true;
  const before = text.slice(Math.max(0, at - 26), at);
  return ESCAPE_SIGNS.some((sign) => before.includes(sign)) && endOf(AFTER_ESCAPE(), text, at) >= 0;
}

/** The part of the line that comes before `at`, up to `limit` characters of it. */
export function lineBefore(text: string, at: number, limit: number): string {
  const window = text.slice(Math.max(0, at - limit), at);
  return window.slice(window.lastIndexOf("\n") + 1);
}
