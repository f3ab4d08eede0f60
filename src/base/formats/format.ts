import { InputError } from "../errors.ts";
import type { Json, JsonObject } from "../json.ts";

export type Path = readonly (string | number)[];

/** Edits of a config file's text that leave the rest of it as it is. No text has a byte order mark. */
export interface ConfigFormat {
  /** Text that holds nothing is `{}`. Throws a `SyntaxProblem`. */
  parse(text: string): JsonObject;
  /**
   * Adds `value` to the object, list or null at `path`, as its last member. `key` is for an object.
   * YAML puts it behind the key `after`, if one is given.
   */
  add(text: string, path: Path, key: string | undefined, value: Json, after?: string): string;
  /** Swaps the value at `path`, which keeps its position. */
  replace(text: string, path: Path, value: Json): string;
  remove(text: string, path: Path): string;
  /** Whether there is a comment in the member at `path`, or after it on its line. */
  hasComments(text: string, path: Path): boolean;
}

export class SyntaxProblem extends InputError {
  readonly line: number;
  readonly column: number;

  constructor(message: string, line: number, column: number) {
    super(message);
    this.line = line;
    this.column = column;
  }

  static at(text: string, offset: number, message: string): SyntaxProblem {
    const line = text.slice(0, offset).split("\n").length;
    return new SyntaxProblem(message, line, offset - lineStart(text, offset) + 1);
  }
}

export const BYTE_ORDER_MARK = "\ufeff";

export function withoutMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

export function splice(text: string, start: number, end: number, inserted = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? "\n";
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** Where the line that holds `offset` stops, before its line end. */
export function lineStop(text: string, offset: number): number {
  const newline = text.indexOf("\n", offset);
  if (newline < 0) return text.length;
  return text[newline - 1] === "\r" ? newline - 1 : newline;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";
}

/** Puts whole lines after the one that holds `offset`. */
export function insertLines(text: string, offset: number, lines: readonly string[]): string {
  const stop = lineStop(text, offset);
  return splice(text, stop, stop, ["", ...lines].join(lineEndOf(text)));
}

/** Removes whole lines, from the one that holds `start` to the one that holds `last`. */
export function removeLines(text: string, start: number, last: number): string {
  const from = lineStart(text, start);
  const stop = lineStop(text, last);
  if (from > 0) return splice(text, lineStop(text, from - 1), stop);
  return text.slice(stop).replace(/^\r?\n/, "");
}

/** Adds lines at the end of the text, after a blank one. `removeParagraph` undoes it. */
export function appendParagraph(text: string, lines: readonly string[]): string {
  if (text === "") return `${lines.join("\n")}\n`;
  return insertLines(text, text.length - 1, ["", ...lines]);
}

export function removeParagraph(text: string, start: number, last: number): string {
  const from = lineStart(text, start);
  const followsBlankLine = from > 0 && text.slice(lineStart(text, from - 1), from).trim() === "";
  return removeLines(text, followsBlankLine ? from - 1 : start, last);
}
