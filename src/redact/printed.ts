// The words of an output that are secret only because of the command that printed them.
import type { Exposure } from "../event/vocabulary.ts";
import type { Level } from "../shell/secret-names.ts";
import { isBase64Like, isDigest, isScrambled } from "./looks.ts";
import { moved, type Span } from "./span.ts";
import { isSecretValue } from "./values.ts";

/** The exposures under which an output is kept, less some words. */
export type Suspicion = Exclude<Exposure, "contents">;

/** The only word of an output, after any line number or name that a tool has put before it. */
const ONLY_WORD = /^\s{0,16}(?:\d{1,2}[\t→)] ?|[a-z]{4,20}\n)?"?([^\s"]{8,512})"?\s{0,16}$/d;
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

function findOnlyWord(text: string): Span[] {
  const [start, end] = ONLY_WORD.exec(text)?.indices?.[1] ?? [0, 0];
  const word = text.slice(start, end);
  const isSettingOrPath = /^\w+=[^=]|^[\w-]+(?:[/.][\w-]+)+(?::\d+)?$/.test(word) && !isBase64Like(word);
  return !isSettingOrPath && isSecretValue(word, "mention") ? [{ start, end, kind: "secret" }] : [];
}

/** The words of an output that may be the credential, on the lines in which none of `known` lies. */
export function findSuspects(text: string, suspicion: Suspicion, known: readonly Span[]): Span[] {
  if (suspicion === "named") return findOnlyWord(text);
  const lines = [...text.matchAll(LINE)];
  const share = shareOf(suspicion, lines.length);
  const ends = known.map(({ end }) => end).sort((a, b) => b - a);
  return lines.flatMap(({ 0: line, index }) => {
    while (ends.length > 0 && ends.at(-1)! <= index) ends.pop();
    const isDealtWith = (ends.at(-1) ?? Infinity) <= index + line.length;
    return isDealtWith ? [] : spansInLine(line, share).map((span) => moved(span, index));
  });
}
