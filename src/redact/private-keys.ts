// Private key blocks. Only base64 is ever taken, so a fake block around a command hides nothing.
import { isBase64Like, isWordy } from "./looks.ts";
import { endsLine } from "./read-value.ts";
import { type Anchor, endOf, matchAt, type Scan } from "./span.ts";

const BOUNDARY = /(?<=(BEGIN|END) [A-Z\d ]{0,24})PRIVATE KEY(?: BLOCK)? ?-{0,5}/y;
/** Base64, without the letter of an escaped line break before it. */
const RUN = /\\{1,8}[nrt]|([A-Za-z\d+/=][A-Za-z\d+/=]*)/g;
/** What lies between the lines of one key: breaks, raw or escaped, and line numbers. */
const LINE_GAP = /^(?:\s|\\{1,8}[nrt]|\d+[\t→:])*$/;
const FOOTER = /(?:[\s"',+>#*]|\\{1,8}[nrt"]|\d{1,7}[\t→:]|=[A-Za-z\d+/]{4}){0,60}-{4,6} ?END /y;

const FULL_LINE = 20;
/** Headers such as `Proc-Type`, or a path before each line, may come between lines of the key. */
const MAX_GAP = 240;
const MAX_TAIL = 16_384;

interface KeyLine {
  readonly start: number;
  readonly end: number;
}

function isKeyLine(text: string, { start, end }: KeyLine, afterLine: boolean): boolean {
  const line = text.slice(start, Math.min(end, start + 200));
  return fitsKey(text, line, end, afterLine) && !isWordy(line);
}

function fitsKey(text: string, line: string, end: number, afterLine: boolean): boolean {
  if (line.length >= FULL_LINE && isBase64Like(line)) return true;
  // A short last line, unless it could be a program such as `halt`.
  const mayBeLast = /[A-Z=+]/.test(line) && (afterLine || line.length >= 8);
  if (mayBeLast && endOf(FOOTER, text, end) >= 0) return true;
  // The last line of output that was cut short.
  return afterLine && line.length >= 8 && isBase64Like(line) && endsLine(text, end);
}

function keyLines(text: string, from: number, to: number, maxGap: number): KeyLine[] {
  const lines: KeyLine[] = [];
  let reached = from;
  for (let run = matchAt(RUN, text, from); run; run = matchAt(RUN, text, run.index + run[0].length)) {
    if (run.index >= to || run.index - reached > maxGap || run[1] === "END") break;
    const line = { start: run.index, end: run.index + run[0].length };
    if (run[1] === undefined || !isKeyLine(text, line, lines.length > 0)) continue;
    lines.push(line);
    reached = line.end;
  }
  return lines;
}

/** One span for lines that only breaks separate, so that quotes and code between lines stay. */
function claimLines({ text, spans }: Scan, lines: readonly KeyLine[]): void {
  const secret = lines.map(({ start, end }) => text.slice(start, end)).join("");
  let first = 0;
  lines.forEach(({ end }, index) => {
    const next = lines[index + 1];
    if (next && LINE_GAP.test(text.slice(end, next.start))) return;
    const part = first === 0 ? { secret } : {};
    spans.push({ start: lines[first]!.start, end, kind: "private_key", byShape: true, ...part });
    first = index + 1;
  });
}

/** The end of a key whose header was cut off: the unbroken lines just before its footer. */
function linesBefore(text: string, footer: number): KeyLine[] {
  const from = Math.max(0, footer - MAX_TAIL);
  const afterEarlierKey = from + text.slice(from, footer).lastIndexOf("PRIVATE KEY") + 1;
  const lines = keyLines(text, afterEarlierKey, footer, MAX_TAIL);
  const gapAfter = (line: KeyLine, index: number): number => (lines[index + 1]?.start ?? footer) - line.end;
  return lines.slice(lines.findLastIndex((line, index) => gapAfter(line, index) > 40) + 1);
}

function detectBlock(scan: Scan, at: number): number {
  const boundary = matchAt(BOUNDARY, scan.text, at);
  if (!boundary) return 0;
  const lines =
    boundary[1] === "END"
      ? linesBefore(scan.text, at)
      : keyLines(scan.text, at + boundary[0].length, scan.text.length, MAX_GAP);
  claimLines(scan, lines);
  const last = lines.at(-1);
  if (!last) return 0;
  const footer = scan.text.slice(last.end, last.end + MAX_GAP).search(/END [A-Z\d ]*PRIVATE/);
  return footer < 0 ? last.end : scan.text.indexOf("PRIVATE", last.end + footer) + 1;
}

const PUTTY_HEADER = /Private-Lines: \d{1,3}/y;

function detectPutty(scan: Scan, at: number): number {
  const start = endOf(PUTTY_HEADER, scan.text, at);
  const lines = start < 0 ? [] : keyLines(scan.text, start, scan.text.length, 16);
  claimLines(scan, lines);
  return lines.at(-1)?.end ?? 0;
}

export const privateKeyAnchors: readonly Anchor[] = [
  { literal: "PRIVATE KEY", detect: detectBlock },
  { literal: "Private-Lines", detect: detectPutty },
];
