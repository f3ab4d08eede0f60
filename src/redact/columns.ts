// Values that only their column names as secrets: in CSV, in a printed table, or in SQL's INSERT.
import { type Level, levelOf } from "../shell/secret-names.ts";
import { claim } from "./claim.ts";
import { holdsCommand } from "./hidden-commands.ts";
import { readQuoted } from "./read-value.ts";
import { levelInPassing } from "./sites.ts";
import { type Anchor, endOf, lineBefore, matchAt, type Scan } from "./span.ts";

interface Cell {
  readonly start: number;
  readonly text: string;
}

const MAX_HEADER = 400;
const MAX_ROW = 8000;
/** A column is given up after this many rows without a secret. */
const MAX_MISSES = 8;

/** What may follow a column's name in a header, which spares most names a closer look. */
const CELL_END = /"?(?:[,;\t] ?"?\w| *[|│]| {2,}\w| *\r?\n)/y;
/** In the order in which they are tried on a header. */
const SEPARATORS = [/[|│]/g, /\t/g, /,(?! )/g, /;(?! )/g, /, (?=\S)/g, / {2,}/g];
const LINE_NUMBER = /^ *\d+[\t→]/;
const COLUMN_NAME = /^(?:[A-Za-z][\w .()-]{0,40})?$/;
const RULE = /^[\s|│:+=─┼├┤-]*$/;

function cellsOf(line: string, start: number, separator: RegExp, isNumbered: boolean): Cell[] {
  const from = isNumbered ? (LINE_NUMBER.exec(line)?.[0].length ?? 0) : 0;
  const cells: Cell[] = [];
  let at = from;
  for (let gap; at <= line.length; at = gap ? gap.index + gap[0].length : Infinity) {
    // A quoted cell of CSV may hold the separator.
    const pastQuotes = line[at] === '"' ? line.indexOf('"', at + 1) : at;
    gap = matchAt(separator, line, Math.max(pastQuotes, at));
    const written = line.slice(at, gap?.index);
    const text = written.trim().replace(/^(["`])(.*)\1$/, "$2");
    cells.push({ start: start + at + written.indexOf(text), text });
  }
  return cells;
}

function lineAt(text: string, start: number): string {
  const window = text.slice(start, start + MAX_ROW);
  const end = window.indexOf("\n");
  return end < 0 ? window : window.slice(0, end);
}

function claimCell(scan: Scan, { start, text }: Cell, level: Level): boolean {
  return !/\s/.test(text) && !holdsCommand(text) && claim(scan, start, start + text.length, level);
}

/** Claims the cells below a name that heads a column. */
export function claimColumn(scan: Scan, nameStart: number, nameEnd: number, level: Level): void {
  const { text } = scan;
  if (endOf(CELL_END, text, nameEnd) < 0) return;
  const start = nameStart - lineBefore(text, nameStart, MAX_HEADER).length;
  const header = lineAt(text.slice(start, start + MAX_HEADER), 0);
  if (text[start + header.length] !== "\n") return;
  const isNumbered = LINE_NUMBER.test(header);
  const names = header.replace(LINE_NUMBER, "").trim();
  const separator = SEPARATORS.find((candidate) => names.search(candidate) >= 0);
  const columns = separator ? cellsOf(header, start, separator, isNumbered) : [];
  if (!separator || !columns.every((column) => COLUMN_NAME.test(column.text))) return;
  const index = columns.findIndex((column) => column.start + column.text.length === nameEnd);
  if (index < 0 || columns.filter((column) => column.text).length < 2) return;

  // Tables in documents say "required" or "optional" under a password, so there a value must look the part.
  const isData = level === "password" && !names.startsWith("|") && !names.includes(", ");
  let misses = 0;
  for (let at = start + header.length + 1; at < text.length && misses < MAX_MISSES;) {
    const row = lineAt(text, at);
    const cells = cellsOf(row, at, separator, isNumbered);
    at += row.length + 1;
    if (row !== "" && RULE.test(isNumbered ? row.replace(LINE_NUMBER, "") : row)) continue;
    const cell = cells[index];
    // Another header has its own turn.
    if (!cell || cells.length !== columns.length || levelOf(cell.text)) return;
    misses = claimCell(scan, cell, isData ? "token" : levelInPassing(level)) ? 0 : misses + 1;
  }
}

const INSERT = /into [^\s(]{1,200}\s{0,40}\(([\w\s,"`\\[\]]{1,2000})\)\s{0,40}values\s{0,40}\(\s{0,40}/iy;
const PLAIN_VALUE = /[\w.$?:+-]{1,80}(?:\([^()]{0,400}\))?/y;
const NEXT_VALUE = /(?:::\w{1,40})?\s{0,40}(?:(\))\s{0,40},\s{0,40}\(|,)\s{0,40}/y;

function detectInsert(scan: Scan, at: number): number {
  const { text } = scan;
  const insert = matchAt(INSERT, text, at);
  const levels = insert?.[1]?.split(",").map((name) => levelOf(name.replace(/\W/g, "")));
  if (!insert || !levels?.some(Boolean)) return 0;
  for (let start = at + insert[0].length, column = 0; ;) {
    const quoted = readQuoted(text, start);
    const level = levels[column];
    if (quoted && level && !/[\s`]|\$\(/.test(text.slice(quoted.start, quoted.end)))
      claim(scan, quoted.start, quoted.end, level);
    const end = quoted?.next ?? endOf(PLAIN_VALUE, text, start);
    const next = end < 0 ? null : matchAt(NEXT_VALUE, text, end);
    if (!next) return start;
    column = next[1] ? 0 : column + 1;
    start = end + next[0].length;
  }
}

const COPY = /COPY \S{1,200} \(([\w", ]{1,2000})\) FROM stdin;\r?\n/y;

/** A dump by PostgreSQL, whose rows follow with tabs between their cells. */
function detectCopy(scan: Scan, at: number): number {
  const copy = matchAt(COPY, scan.text, at);
  const levels = copy?.[1]?.split(",").map((name) => levelOf(name.replace(/\W/g, "")));
  if (!copy || !levels?.some(Boolean)) return 0;
  for (let start = at + copy[0].length; ;) {
    const row = lineAt(scan.text, start);
    const cells = cellsOf(row, start, /\t/g, false);
    if (cells.length !== levels.length || row === "") return start;
    cells.forEach((cell, column) => levels[column] && claimCell(scan, cell, levels[column]));
    start += row.length + 1;
  }
}

export const sqlAnchors: readonly Anchor[] = [
  { literal: "into ", detect: detectInsert },
  { literal: "COPY ", detect: detectCopy },
];
