import type { Json } from "../base/json.ts";
import type { CommandWord } from "./command-words.ts";
import { claimArguments, isKnownProgram } from "./programs.ts";
import { moved, type Span } from "./span.ts";

const MAX_PATH = 200;

function programOf(item: Json): string {
  if (typeof item !== "string" || item.length > MAX_PATH) return "";
  const name = item.slice(item.lastIndexOf("/") + 1);
  return isKnownProgram(name) ? name : "";
}

/** The secrets that known programs take in a list of arguments, by the index of the one that holds them. */
export function spansInArgv(list: readonly Json[]): Map<number, Span[]> | undefined {
  if (typeof list[0] !== "string" || !list.some(programOf)) return undefined;
  const words: CommandWord[] = [];
  let offset = 0;
  for (const item of list) {
    const text = typeof item === "string" ? item : "";
    words.push({ start: offset, text });
    offset += text.length + 1;
  }

  const scan = { text: words.map(({ text }) => text).join("\n"), spans: [] as Span[] };
  const programs = list.map(programOf);
  for (const program of new Set(programs))
    claimArguments(scan, program, words.slice(programs.indexOf(program) + 1));

  const byIndex = new Map<number, Span[]>();
  let index = 0;
  for (const span of scan.spans.sort((a, b) => a.start - b.start)) {
    while (span.start >= (words[index + 1]?.start ?? Infinity)) index++;
    const { start } = words[index]!;
    if (!byIndex.has(index)) byIndex.set(index, []);
    byIndex.get(index)!.push(moved(span, -start));
  }
  return byIndex;
}
