// Edits only what the agents' files need: the tables of a top-level `[[name]]` list.
import { parse, stringify, TomlError } from "smol-toml";
import { InputError } from "../errors.ts";
import { asList, type Json, type JsonObject } from "../json.ts";
import { appendParagraph, lineEndOf, lineStop, removeParagraph, splice } from "./format.ts";
import { SyntaxProblem, type ConfigFormat, type Path } from "./format.ts";

const STRING_OR_COMMENT =
  /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\r\n]*/g;

/** The text with comments blanked and long strings filled in, so that neither can pass for a header. */
function masked(text: string): string {
  return text.replace(STRING_OR_COMMENT, (found) => {
    if (found.startsWith("#")) return " ".repeat(found.length);
    return found.includes("\n") ? "x".repeat(found.length) : found;
  });
}

function parseToml(text: string): JsonObject {
  try {
    return structuredClone(parse(text, { integersAsBigInt: "asNeeded" })) as JsonObject;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [problem = ""] = error.message.replace("Invalid TOML document: ", "").split("\n");
    throw new SyntaxProblem(problem, error.line, error.column);
  }
}

function notTables(name: unknown): InputError {
  return new InputError(`\`${name}\` is not written as [[${name}]] tables`);
}

/** From the header of the list's nth table to the end of its last value. */
function tableSpan(text: string, [name, index]: Path): { start: number; end: number } {
  const code = masked(text);
  const headers = [...code.matchAll(/^[ \t]*\[\[?[ \t]*["']?([\w.-]+)["']?[ \t]*\]\]?[ \t]*\r?$/gm)];
  const header = headers.filter((each) => each[1] === name)[Number(index)];
  if (!header) throw notTables(name);
  const next = headers.find((each) => each.index > header.index)?.index;
  return { start: header.index, end: code.slice(0, next).trimEnd().length };
}

function tableLines(name: unknown, value: Json): string[] {
  return stringify({ [String(name)]: [value] })
    .trim()
    .split("\n");
}

function add(text: string, [name]: Path, key: string | undefined, value: Json): string {
  if (key !== undefined)
    return asList(value).reduce<string>((sum, item) => add(sum, [key], undefined, item), text);
  const items = asList(parseToml(text)[String(name)]);
  if (items.length > 0) tableSpan(text, [String(name), 0]);
  // An empty list cannot be followed by tables of its name.
  const emptyList = new RegExp(`^${name}[ \\t]*=[ \\t]*\\[[ \\t]*\\][ \\t]?`, "m").exec(masked(text));
  const cleared = emptyList ? splice(text, emptyList.index, emptyList.index + emptyList[0].length) : text;
  return appendParagraph(cleared, tableLines(name, value));
}

export const toml: ConfigFormat = {
  parse: parseToml,
  add,
  remove(text, path) {
    const { start, end } = tableSpan(text, path);
    return removeParagraph(text, start, end - 1);
  },
  replace(text, path, value) {
    const { start, end } = tableSpan(text, path);
    return splice(text, start, lineStop(text, end), tableLines(path[0], value).join(lineEndOf(text)));
  },
  hasComments: (text) => [...text.matchAll(STRING_OR_COMMENT)].some(([found]) => found.startsWith("#")),
};
