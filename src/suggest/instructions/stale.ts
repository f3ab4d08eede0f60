// Rules in force whose `from` line has moved, changed or gone.
import path from "node:path";
import { appendTo } from "../../base/collections.ts";
import { readTextIfExists } from "../../base/files.ts";
import { lazily } from "../../base/lazily.ts";
import type { RuleDefinition, RuleFile } from "../../rules/rule-file.ts";
import { commitsOfLines, linesAt } from "./commits.ts";
import { outlineFrom, textAt, type FileReading } from "./files.ts";
import type { StaleRule } from "./instructions.schema.ts";
import type { Outline } from "./markdown.ts";

type Standing = Pick<StaleRule, "state" | "now"> | undefined;

const FROM = /^(.+\.(?:md|mdx|mdc|markdown|txt)|.*rules):(\d+)$/i;
const QUOTING_WHY = /^\S+ says: "(.+)"$/s;
/** Stands between a lead-in and its item. */
export const QUOTE_GAP = " … ";

/** A rule's `why` quotes its sentence, so that a change of that sentence can be told without git. */
export function whyOf(file: string, quote: string): string {
  return `${file} says: "${quote}"`;
}

/** Each sentence by its letters and digits alone, with its line. */
function sentencesOf({ passages, spans }: Outline): [letters: string, line: number][] {
  return passages
    .flatMap(({ sentences }) => sentences)
    .map(({ text, line }) => [
      spans
        .shown(text)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, ""),
      line,
    ]);
}

interface Source {
  readonly file: string;
  readonly lines: readonly string[];
  readonly linesOfSentence: () => Map<string, number[]>;
}

function sourceAt(file: string, reading: FileReading): Source | undefined {
  const text = textAt(file, reading);
  if (text === undefined) return undefined;
  const linesOfSentence = lazily(() => {
    const lines = new Map<string, number[]>();
    for (const [letters, line] of sentencesOf(outlineFrom(file, text, reading)))
      appendTo(lines, letters, line);
    return lines;
  });
  return { file, lines: text.split("\n"), linesOfSentence };
}

function byQuote(
  quote: string,
  line: number,
  { file, lines, linesOfSentence }: Source,
  reading: FileReading,
): Standing {
  const quoted = quote.split(QUOTE_GAP).flatMap((part) => sentencesOf(outlineFrom(file, part, reading)));
  const places = quoted.map(([letters]) => linesOfSentence().get(letters) ?? []);
  if (places.some((found) => found.length === 0))
    return { state: lines[line - 1]?.trim() ? "changed" : "gone" };
  return places.flat().includes(line) ? undefined : { state: "moved", now: places.at(-1)?.[0] };
}

/** Compares the line with what it was in the commit that gave the rule its `from`. */
function byCommit(from: string, line: number, { file, lines }: Source, ruleFile: string): Standing {
  const present = lines[line - 1]?.trim();
  const namesIt = (text: string): boolean => text.split(/[\s"',{}]+/).includes(from);
  const at = (readTextIfExists(ruleFile) ?? "").split(/\r\n?|\n/).findIndex(namesIt);
  const commit = at < 0 ? undefined : commitsOfLines(ruleFile)[at]?.commit;
  const former = commit && linesAt(commit, file)[line - 1]?.trim();
  if (present && (!former || former === present)) return undefined;
  const now = former ? lines.findIndex((text) => text.trim() === former) + 1 : 0;
  return now > 0 ? { state: "moved", now } : { state: present ? "changed" : "gone" };
}

export function staleRules(
  files: readonly RuleFile[],
  root: string,
  reading: FileReading,
): Omit<StaleRule, "project">[] {
  const sources = new Map<string, Source | undefined>();
  function standingOf({ from = "", why = "" }: RuleDefinition, ruleFile: string): Standing {
    const [, name, line] = FROM.exec(from) ?? [];
    if (name === undefined) return undefined;
    if (!sources.has(name)) sources.set(name, sourceAt(path.resolve(root, name), reading));
    const source = sources.get(name);
    const quote = QUOTING_WHY.exec(why)?.[1];
    if (!source) return { state: "gone" };
    return quote === undefined
      ? byCommit(from, Number(line), source, ruleFile)
      : byQuote(quote, Number(line), source, reading);
  }
  return files
    .filter(({ scope }) => scope === "project")
    .flatMap((file) =>
      file.rules.flatMap((rule) => {
        const standing = standingOf(rule, file.path);
        return standing ? { id: rule.id, from: rule.from ?? "", ...standing } : [];
      }),
    );
}
