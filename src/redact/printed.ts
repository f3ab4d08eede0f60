// Secrets in outputs and prompts. Rules judge no command in those, so a value may run to the end of its line.
import { type Level, levelOf } from "../shell/secret-names.ts";
import { isDigest, isScrambled } from "./looks.ts";
import { moved, type Span } from "./span.ts";
import { isSecretValue } from "./values.ts";

/**
 * What a call's input says of its output: that it holds a `credential` (`gh auth token`), or that this is
 * `possible`, since the command had some at hand (`source .env && npm start`).
 */
export type Suspicion = "credential" | "possible";

/** A setting that has its line to itself, after any line number, file name or `export`. */
const SETTING_LINE =
  /^(?:[^\s:=]{1,200}:\d*:?)?[ \t\d→+#-]{0,60}(?:export )?([A-Za-z_][\w.-]{1,99})(?: ?:?= ?|: {0,40})([^\s"'`]\S{7,255})(?=[ \t]{0,40}\r?$)/gm;

/** Code such as `r"[a-z]+"` or `re.compile("…")`. */
const OPENS_STRING = /^(?:[\w.]+\()?[a-z]{0,2}["']/;

/** The unquoted values that hold shell symbols, as in `SECRET_KEY=k3(x)a@&9…`. */
export function findSymbolicValues(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 1: name = "", 2: value = "", 0: line, index } of text.matchAll(SETTING_LINE)) {
    const level =
      /[;&|<>()`\\"']/.test(value) && !OPENS_STRING.test(value) && isScrambled(value)
        ? levelOf(name)
        : undefined;
    if (level === undefined || level === "vague" || level === "cookie") continue;
    const end = index + line.length;
    spans.push({ start: end - value.length, end, kind: level === "password" ? level : "secret" });
  }
  return spans;
}

const LINE = /\S(?:[^\n]*\S)?/g;
const WORD = /(?<![\w\\])[\w+/!#%^*@$~-]{8,}=*|(?<=\\[nrt])[\w+/-]{8,}=*/g;
const LAST_VALUE = /^(.{1,120}?(?:=|: +))["']?([^\s"']+?)["']?,?$/;
const VARIABLE_LABEL = /^(?:export )?[A-Z][A-Z\d_]*(?:=|: +)$/;
const COMPLAINT =
  /\b(?:error|fatal|warning|usage|not|no|cannot|could|failed|denied|unknown|invalid|please|exit code|is set|missing)\b/i;
/** In a longer output, most lines are those of other commands. */
const FEW_LINES = 5;

/** An output's words are judged by how much of it the credential is likely to be. */
type Share = "all" | "much" | "some" | "perhaps none";

function shareOf(suspicion: Suspicion, lines: number): Share {
  if (suspicion === "possible") return "perhaps none";
  return lines === 1 ? "all" : lines <= FEW_LINES ? "much" : "some";
}

const LONE_WORD_LEVELS: Readonly<Record<Share, Level>> = {
  all: "password",
  much: "secret",
  some: "auth",
  "perhaps none": "mention",
};

function spansInLine(line: string, share: Share): Span[] {
  const isMostly = share === "all" || share === "much";
  const spanOf = (start: number, word: string, isLikely: boolean): Span => ({
    start,
    end: start + word.length,
    kind: isLikely ? "credential" : "suspect",
  });
  const [, label, value = ""] = (/^[\w+/-]+=+$/.test(line) ? null : LAST_VALUE.exec(line)) ?? [];
  const isLoneWord = !/\s|:$|^[{[].*["']/.test(line) && (label === undefined || isScrambled(line));
  if (isLoneWord && isSecretValue(line, LONE_WORD_LEVELS[share]))
    return [spanOf(0, line, share !== "perhaps none")];

  const isSetting = label !== undefined && (VARIABLE_LABEL.test(label) || (isMostly && !/["']/.test(label)));
  if (isSetting && !COMPLAINT.test(label) && isSecretValue(value, isMostly ? "secret" : "auth"))
    return [spanOf(line.indexOf(value, label.length), value, isMostly)];

  const words = [...line.matchAll(WORD)].filter(({ 0: word }) =>
    isMostly ? isSecretValue(word, "mention") : isSecretValue(word, "key") && !isDigest(word),
  );
  if (words.length > 0)
    return words.map(({ 0: word, index }) => spanOf(index, word, isMostly && words.length === 1));

  const mayBePassphrase = share === "all" && label === undefined && !COMPLAINT.test(line);
  return mayBePassphrase && isSecretValue(line, "password") ? [spanOf(0, line, true)] : [];
}

/** The words of an output that may be the credential, on the lines in which none of `known` lies. */
export function findSuspects(text: string, suspicion: Suspicion, known: readonly Span[]): Span[] {
  const lines = [...text.matchAll(LINE)];
  const share = shareOf(suspicion, lines.length);
  const ends = known.map(({ end }) => end).sort((a, b) => b - a);
  return lines.flatMap(({ 0: line, index }) => {
    while (ends.length > 0 && ends.at(-1)! <= index) ends.pop();
    const isDealtWith = (ends.at(-1) ?? Infinity) <= index + line.length;
    return isDealtWith ? [] : spansInLine(line, share).map((span) => moved(span, index));
  });
}
