// A line of fish as a POSIX script. Their words are nearly alike, so this rewrites only what differs.
import { quoted, Source, type Translation } from "./source.ts";

/** How each block starts in a POSIX script, what ends its first line, and what its `end` becomes. */
const BLOCKS: Record<string, readonly [start: string, then: string, end: string]> = {
  begin: ["{", "", "}"],
  if: ["if", "then", "fi"],
  while: ["while", "do", "done"],
  for: ["for", "do", "done"],
};

export function fromFish(text: string): Translation {
  const source = new Source(text);
  return source.translation(readStatements(source));
}

function readStatements(source: Source): string {
  const ends: string[] = [];
  let script = "";
  while (source.take(/(?:[\s;]|#[^\n]*)*/y) && !source.isDone && !source.sees(/\)/y)) {
    const link = source.take(/(and|or)\s/y)?.[1];
    if (script) script += link ? { and: " && ", or: " || " }[link] : "\n";
    const keyword = source.take(/(?:else if|else|end|begin|if|while|for)(?=[\s;)]|$)/y)?.[0];
    if (keyword === "end") script += `${ends.pop() ?? source.fail()}${readWords(source)}`;
    else if (keyword === "else") script += "else";
    else if (keyword === "else if") script += `elif ${readWords(source)}\nthen`;
    else if (keyword) {
      const [start, then, end = ""] = BLOCKS[keyword] ?? [];
      script += `${start} ${readWords(source)}\n${then}`;
      ends.push(end);
    } else script += readCommand(source);
  }
  return script;
}

function readCommand(source: Source): string {
  if (source.sees(/(?:function|switch)\s/y)) return source.fail();
  const [, flags = "", name] = source.take(/set((?: +-[-\w]+)*) +(\w+)/y) ?? [];
  if (!name) return (source.take(/not\s/y) ? "! " : "") + readWords(source);
  return `${name}=(${readWords(source)})${flags.includes("x") ? `; export ${name}` : ""}`;
}

function readWords(source: Source): string {
  let words = "";
  while (!source.sees(/$|[\n;)]|(?<=\s)#/y)) {
    const literal = source.take(/'((?:[^'\\]|\\[^])*)'/y)?.[1];
    if (literal !== undefined) words += quoted(literal.replace(/\\(['\\])/g, "$1"));
    else if (source.take(/\$?\(/y)) {
      words += `$( ${source.nested(() => readStatements(source))}\n)`;
      source.expect(/\)/y);
    } else {
      // A variable is a list, and its items are never split further.
      const name = source.take(/\$(\w+)/y)?.[1];
      words += name ? `"$${name}"''` : source.take(/"(?:[^"\\]|\\[^])*"|\\[^]|[^]/y)?.[0];
    }
  }
  return words;
}
