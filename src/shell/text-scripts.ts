// What an awk or a sed script does besides printing: the files that it writes and the commands that it runs.
import { ANY_TEXT } from "../event/partial-text.ts";
import type { Operand } from "./invocation.ts";

/** A longer script is not read, and may run anything. */
const MAX_LENGTH = 10_000;

const AWK_STRING = String.raw`"(?:[^"\\]|\\.)*"`;
/** A string that is the whole of a file's name or of a command, and not one part of it. */
const AWK_LITERAL = String.raw`\s*(?<literal>${AWK_STRING}(?=\s*(?:[;})\n]|$)))?`;
const AWK_TOKEN = new RegExp(
  [
    String.raw`(?<piped>${AWK_STRING})\s*\|\s*getline`,
    String.raw`${AWK_STRING}?|#.*|\|\||>=`,
    // A slash starts a regular expression only where no value comes before it.
    String.raw`(?<![\w)\]$] ?)/(?:[^/\\\n]|\\.)*/?`,
    String.raw`(?<sign>\bsystem\s*\(|>>?|\|&?)${AWK_LITERAL}`,
    String.raw`(?<mark>\bprintf?\b|[(){};\n])`,
  ].join("|"),
  "g",
);

function awkOperands(script: string): Operand[] {
  const operands: Operand[] = [];
  /** How deep in brackets a `print` has come. Only outside them is `>` a redirection and no comparison. */
  let depth: number | undefined;
  for (const { groups = {} } of script.matchAll(AWK_TOKEN)) {
    const { sign = "", mark, piped, literal = piped } = groups;
    const word = { text: literal?.slice(1, -1).replace(/\\(.)/g, "$1") ?? ANY_TEXT };
    if (piped || /^[s|]/.test(sign)) operands.push({ role: "runs", word });
    else if (sign && depth === 0) operands.push({ role: "write", word });
    else if (mark?.startsWith("print")) depth = 0;
    else if (mark === "(" || mark === ")")
      depth = depth === undefined ? depth : depth + (mark === "(" ? 1 : -1);
    else if (mark) depth = undefined;
  }
  return operands;
}

/** Text up to the delimiter that the group `name` took. */
const upTo = (name: string): string => String.raw`(?:\\[^]|(?!\k<${name}>)[^\\])*(?:\k<${name}>|$)`;
const SED_COMMAND = new RegExp(
  [
    // An address, and the commands whose text is only data
    String.raw`/(?:\\[^]|[^/\\])*/?[IM]*|\\(?<own>.)${upTo("own")}|[aic](?:\\[^]|[^\n\\])*|[#rR].*|[:btT][^;\n]*`,
    String.raw`[sy](?<cut>.)${upTo("cut")}${upTo("cut")}(?<flags>[gpiImMe\d]*)`,
    String.raw`[wW][ \t]*(?<file>.+)`,
    String.raw`e[ \t]*(?<command>.*)`,
  ].join("|"),
  "g",
);

function sedOperands(script: string): Operand[] {
  if (!/[wWe]/.test(script)) return [];
  return [...script.matchAll(SED_COMMAND)].flatMap(({ groups: { file, command, flags } = {} }): Operand[] => {
    if (file) return [{ role: "write", word: { text: file } }];
    const runs = command !== undefined || flags?.includes("e");
    return runs ? [{ role: "runs", word: { text: command || ANY_TEXT } }] : [];
  });
}

export function operandsOfScript(language: "awk" | "sed", { role, word }: Operand): Operand[] {
  if (role !== "pattern") return [];
  if (word.text.length > MAX_LENGTH) return [{ role: "runs", word: { text: ANY_TEXT } }];
  return language === "awk" ? awkOperands(word.text) : sedOperands(word.text);
}
