import { getNodeValue, parseTree, printParseErrorCode, stripComments } from "jsonc-parser";
import type { Node, ParseError } from "jsonc-parser";
import { isObject, parseJson, type Json, type JsonObject } from "../json.ts";
import { indentAt, lineEndOf, lineStart, splice, SyntaxProblem } from "./format.ts";
import type { ConfigFormat, Path } from "./format.ts";

export type JsonExtension = "comments" | "trailing commas" | "a byte order mark";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
/** Space and comments, at a given offset. */
const FILLER = /(?:\s+|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;

const endOf = (node: Node): number => node.offset + node.length;

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, LENIENT);
  const [error] = errors;
  if (error) {
    const words = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw SyntaxProblem.at(text, error.offset, words.toLowerCase().replace(" e o f", " end"));
  }
  if (tree && tree.type !== "object") throw SyntaxProblem.at(text, tree.offset, "object expected");
  return tree;
}

/** Of a key that is there twice, the last counts, as it does for the agents. */
function nodeAt(text: string, path: Path): Node {
  let node = treeOf(text);
  for (const step of path) {
    const members = node?.children;
    node =
      typeof step === "number"
        ? members?.[step]
        : members?.findLast((member) => member.children?.[0]?.value === step)?.children?.[1];
  }
  if (!node) throw new Error(`Nothing is at ${path.join(".")}.`);
  return node;
}

/** A list's item, or an object's value with its key. */
function memberAt(text: string, path: Path): Node {
  const node = nodeAt(text, path);
  return node.parent?.type === "property" ? node.parent : node;
}

/** The offset of the comma that follows a member, if one does. */
function commaAfter(text: string, member: Node): number | undefined {
  FILLER.lastIndex = endOf(member);
  FILLER.test(text);
  return text[FILLER.lastIndex] === "," ? FILLER.lastIndex : undefined;
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

/** Where the space before `offset` begins. */
function spaceStart(text: string, offset: number): number {
  return text.slice(0, offset).trimEnd().length;
}

/** A value on one line. */
function inline(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${inline(member)}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

function addToEmpty(text: string, parent: Node, member: string): string {
  const close = endOf(parent) - 1;
  const at = spaceStart(text, close);
  const newLine = lineEndOf(text) + indentAt(text, parent.offset);
  const closing = text.slice(at, close).includes("\n") ? "" : newLine;
  return splice(text, at, at, newLine + indentUnitOf(text) + member + closing);
}

function add(original: string, path: Path, key: string | undefined, value: Json): string {
  const eol = lineEndOf(original);
  const gap = original === "" || original.endsWith("\n") ? "" : eol;
  const text = treeOf(original) ? original : `${original}${gap}{}${eol}`;
  const parent = nodeAt(text, path);
  if (parent.type === "null") {
    return add(splice(text, parent.offset, endOf(parent), key === undefined ? "[]" : "{}"), path, key, value);
  }
  const member = key === undefined ? inline(value) : `${JSON.stringify(key)}: ${inline(value)}`;
  const last = parent.children?.at(-1);
  if (!last) return addToEmpty(text, parent, member);

  const hasTrailingComma = commaAfter(text, last) !== undefined;
  const close = endOf(parent) - 1;
  // After any comment that follows the last member, so that the comment stays with it.
  const at = spaceStart(text, close);
  const isOneLine = lineStart(text, close) <= parent.offset;
  const lead = isOneLine ? " " : eol + indentAt(text, last.offset);
  const added = splice(text, at, at, lead + member + (hasTrailingComma ? "," : ""));
  return hasTrailingComma ? added : splice(added, endOf(last), endOf(last), ",");
}

function remove(text: string, path: Path): string {
  const member = memberAt(text, path);
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));

  const start = spaceStart(text, member.offset);
  const rest = text.slice(comma === endOf(member) ? comma + 1 : endOf(member));
  // What follows on the member's line must not slide into a comment on the line above.
  const keepsLine = !/^[ \t]*\r?\n/.test(rest) && text.slice(lineStart(text, start), start).includes("//");
  const from = keepsLine ? member.offset : start;
  if (comma === undefined) return splice(text, from, endOf(member));
  return comma < from
    ? splice(splice(text, from, endOf(member)), comma, comma + 1)
    : splice(splice(text, comma, comma + 1), from, endOf(member));
}

function containsComments(text: string): boolean {
  return stripComments(text) !== text;
}

/** What the text has that standard JSON does not. */
export function extensionsIn(text: string): JsonExtension[] {
  if (parseJson(text) !== undefined) return [];
  const errors: ParseError[] = [];
  parseTree(text, errors, { allowEmptyContent: true });
  const found: JsonExtension[] = containsComments(text) ? ["comments"] : [];
  return errors.length > 0 ? [...found, "trailing commas"] : found;
}

export const json: ConfigFormat = {
  parse(text) {
    // Most files are standard JSON, for which the built-in parser is far quicker.
    const standard = parseJson(text);
    if (isObject(standard)) return standard;
    const tree = treeOf(text);
    // The parser's objects have no prototype, which would make them unequal to plain ones.
    return tree ? (structuredClone(getNodeValue(tree)) as JsonObject) : {};
  },
  add,
  remove,
  replace(text, path, value) {
    const node = nodeAt(text, path);
    return splice(text, node.offset, endOf(node), inline(value));
  },
  hasComments(text, path) {
    if (path.length === 0) return containsComments(text);
    const member = memberAt(text, path);
    return (
      containsComments(text.slice(member.offset, endOf(member))) ||
      /^[ \t,]*\/[/*]/.test(text.slice(endOf(member)))
    );
  },
};
