// A line of cmd.exe as a POSIX script.
import names from "./command-names.yaml";
import { group, quoted, Source, type Translation } from "./source.ts";

const NAMES = (names as { cmd: Record<string, string> }).cmd;
const BLANKS = /[ \t@]*/y;
const WORD = /(?:"[^"\n]*"?|\^[^]|[^\s"&|<>()^])+/y;
/** `%NAME%`, or a loop's `%i`, `%%i` or `%~fi`. */
const VARIABLE = /%(\w+)%|%%?(?:~\w*?)?([a-z])\b/i;
const TEST =
  /(?:\/i +)?(?:not +)?(?:(?:exist|defined|errorlevel) +|\S+ *(?:==|equ|neq|[lg](?:ss|tr|eq)) *)/iy;

export function fromCmd(text: string): Translation {
  const source = new Source(text.replaceAll("\r\n", "\n"));
  return source.translation(readList(source));
}

function readList(source: Source): string {
  let script = "";
  while (source.take(/[\s&]*/y) && !source.isDone && !source.sees(/\)/y)) {
    script += source.nested(() => readCommand(source));
    script += ` ${source.take(/[ \t]*(&&|\|\|?)(?=\s*[^\s)])/y)?.[1] ?? ""}\n`;
  }
  return script;
}

function readCommand(source: Source): string {
  source.take(BLANKS);
  if (source.take(/(?:rem\b|::)[^\n]*/iy)) return ":";
  if (source.take(/if +/iy)) return readIf(source);
  const loop = source.take(
    /for +(?:\/\w +(?:"[^"]*" +|[^\s%]+ +)?)*%%?([a-z]) +in *\(([^)]{0,2000})\) *do +/iy,
  );
  if (loop) {
    const items = loop[2]?.startsWith("'") ? '"$output"' : loop[2]?.replace(/"[^"]*"|\S+/g, wordOf);
    return `for ${loop[1]?.toUpperCase()} in ${items}; do ${source.nested(() => readCommand(source))}; done`;
  }
  if (!source.take(/\(/y)) return readWords(source);
  const body = group(readList(source));
  source.expect(/\)/y);
  return body;
}

function readIf(source: Source): string {
  source.expect(TEST);
  source.take(WORD);
  const branch = (): string => source.nested(() => readCommand(source));
  return `if test; then ${branch()}${source.take(/ *else\b/iy) ? `; else ${branch()}` : ""}; fi`;
}

function readWords(source: Source): string {
  const [, name, value] = source.take(/set +"?(\w+)=([^"&|\n]*)"?/iy) ?? [];
  if (name) return `export ${name.toUpperCase()}=${wordOf(value?.trimEnd() ?? "")}`;
  source.take(/call +|start +(?:"[^"]*" +)?(?:\/\w+ +)*/iy);
  const builtin = source.take(/[a-z]+(?=[\s/&|]|$)/iy)?.[0].toLowerCase();
  if (builtin === "cd") source.take(/ *\/d\b/iy);
  const words = builtin ? [quoted(Object.hasOwn(NAMES, builtin) ? (NAMES[builtin] ?? "") : builtin)] : [];
  while (source.take(/[ \t]*/y) && !source.sees(/$|[\n&|)]/y)) {
    const redirection = source.take(/\d?(?:>>?|<)(?:&\d)?/y)?.[0];
    const word = redirection ? "" : (source.take(WORD) ?? source.take(/\([^)\n]*\)?|[^]/y))?.[0];
    words.push(redirection ?? (/^nul$/i.test(word ?? "") ? "/dev/null" : wordOf(word ?? "")));
  }
  return words.join(" ") || source.fail() || ":";
}

function wordOf(written: string): string {
  const text = written.replace(/"([^"]*)"?|\^([^])/g, "$1$2");
  // Splitting by a pattern with two groups gives text, a variable, a loop's variable, text, and so on.
  const parts: (string | undefined)[] = text.split(VARIABLE);
  const spell = (part: string, at: number): string =>
    at % 3 === 0 ? quoted(part) : `"$${part.toUpperCase().replace(/^CD$/, "PWD")}"`;
  return parts.map((part, at) => (part === undefined ? "" : spell(part, at))).join("");
}
