// Secrets in outputs and prompts. Rules judge no command in those, so a value may run to the end of its line.
import { levelOf } from "../shell/secret-names.ts";
import { isDigest, isScrambled } from "./looks.ts";
import type { Span } from "./span.ts";
import { isSecretValue } from "./values.ts";

/**
 * What a call's input says of its output: that it holds a `credential` (`gh auth token`), or that this is
 * `possible`, since the command had some at hand (`source .env && npm start`).
 */
export type Suspicion = "credential" | "possible";

/** A setting that has its line to itself, after any line number, file name or `export`. */
const SETTING_LINE =
  /^(?:[^\s:=]{1,200}:\d*:?)?[ \t\d→+#-]{0,60}(?:export )?([A-Za-z_][\w.-]{1,99})(?:=| = |: {1,40})([^\s"'`]\S{7,255})(?=[ \t]{0,40}\r?$)/gm;

/** The unquoted values that hold shell symbols, as in `SECRET_KEY=k3(x)a@&9…`. */
export function findSymbolicValues(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 1: name = "", 2: value = "", 0: line, index } of text.matchAll(SETTING_LINE)) {
    const level = /[;&|<>()`\\"']/.test(value) && isScrambled(value) ? levelOf(name) : undefined;
    if (level === undefined || level === "vague" || level === "cookie") continue;
    const end = index + line.length;
    spans.push({ start: end - value.length, end, kind: level === "password" ? level : "secret" });
  }
  return spans;
}

const LINE = /\S(?:[^\n]*\S)?/g;
const WORD = /[\w+/!#%^*@$~-]{8,}=*/g;
const LAST_VALUE = /^(.{1,120}?(?:=|: +))["']?([^\s"']+)["']?,?$/;
const COMPLAINT =
  /\b(?:error|fatal|warning|usage|not|no|cannot|could|failed|denied|unknown|invalid|please|exit code|is set|missing)\b/i;

function spansInLine(
  line: string,
  suspicion: Suspicion,
  isOnlyLine: boolean,
): [start: number, end: number][] {
  const isCredential = suspicion === "credential";
  const [, label, value = ""] = (/^[\w+/-]+=+$/.test(line) ? null : LAST_VALUE.exec(line)) ?? [];
  const isLoneWord = !/\s|:$/.test(line) && (label === undefined || isScrambled(line));
  const loneLevel = isCredential ? (isOnlyLine ? "password" : "secret") : "mention";
  if (isLoneWord && isSecretValue(line, loneLevel)) return [[0, line.length]];
  if (label !== undefined && (isCredential || /^(?:export )?[A-Z][A-Z\d_]*=$/.test(label))) {
    const start = line.indexOf(value, label.length);
    if (!COMPLAINT.test(label) && isSecretValue(value, "secret")) return [[start, start + value.length]];
  }
  const words = [...line.matchAll(WORD)].filter(({ 0: word }) =>
    isCredential ? isSecretValue(word, "mention") : isSecretValue(word, "key") && !isDigest(word),
  );
  if (words.length > 0) return words.map(({ 0: word, index }) => [index, index + word.length]);
  const mayBePassphrase = isCredential && isOnlyLine && label === undefined && !COMPLAINT.test(line);
  return mayBePassphrase && isSecretValue(line, "password") ? [[0, line.length]] : [];
}

/** The words of an output that may be the credential, on the lines in which none of `known` lies. */
export function findSuspects(text: string, suspicion: Suspicion, known: readonly Span[]): Span[] {
  const isOnlyLine = !text.trim().includes("\n");
  const kind = suspicion === "credential" ? "credential" : "suspect";
  const ends = known.map(({ end }) => end).sort((a, b) => b - a);
  return [...text.matchAll(LINE)].flatMap(({ 0: line, index }) => {
    while (ends.length > 0 && ends.at(-1)! <= index) ends.pop();
    if ((ends.at(-1) ?? Infinity) <= index + line.length) return [];
    return spansInLine(line, suspicion, isOnlyLine).map(([start, end]) => ({
      start: index + start,
      end: index + end,
      kind,
    }));
  });
}
