import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  parseDocument,
  stringify,
} from "yaml";
import type { Document, YAMLMap, YAMLSeq } from "yaml";
import { InputError } from "../../base/errors.ts";
import { asObject, type Json } from "../../base/json.ts";
import { appendParagraph, inline, insertLines, lineEndOf, lineStart, lineStop } from "./format.ts";
import { removeLines, splice, SyntaxProblem, type Format, type Path } from "./format.ts";

interface Span {
  readonly start: number;
  readonly end: number;
}

function documentOf(text: string): Document.Parsed {
  const document = parseDocument(text, { prettyErrors: false, merge: true, logLevel: "error" });
  const [error] = document.errors;
  if (error) throw SyntaxProblem.at(text, error.pos[0], error.message);
  const { contents } = document;
  if (contents && !isMap(contents) && contents.toJSON() !== null) {
    throw SyntaxProblem.at(text, contents.range[0], "mapping expected");
  }
  return document;
}

/** A node or a pair, without the comments and blank lines that the parser counts to its end. */
function spanOf(text: string, member: unknown): Span {
  if (isPair(member)) {
    const key = spanOf(text, member.key);
    const value = isNode(member.value) ? spanOf(text, member.value) : key;
    const colon = /^[ \t]*:/.exec(text.slice(key.end))?.[0] ?? "";
    return { start: key.start, end: value.end > value.start ? value.end : key.end + colon.length };
  }
  const [start = 0, end = 0] = (isNode(member) && member.range) || [];
  if (isCollection(member) && !member.flow) return { start, end: spanOf(text, member.items.at(-1)).end };
  return { start, end: start + text.slice(start, end).trimEnd().length };
}

const columnOf = (text: string, offset: number): number => offset - lineStart(text, offset);

function indentUnitOf(text: string): number {
  return /^[^\s#].*:[ \t]*\r?\n( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2;
}

function blockLines(text: string, value: Json, column: number): string[] {
  const block = stringify(value, { indent: indentUnitOf(text), lineWidth: 0 });
  return block
    .trimEnd()
    .split("\n")
    .map((line) => " ".repeat(column) + line);
}

function behindAlias(path: Path): InputError {
  return new InputError(`\`${path.join(".")}\` is written as an alias`);
}

function memberAt(text: string, path: Path): { parent: YAMLMap | YAMLSeq; index: number } {
  const parent = documentOf(text).getIn(path.slice(0, -1), true);
  const step = path.at(-1);
  const index = isMap(parent)
    ? parent.items.findIndex((pair) => isScalar(pair.key) && pair.key.value === step)
    : Number(step);
  if (!isCollection(parent)) throw behindAlias(path.slice(0, -1));
  return { parent, index };
}

/** `hooks:`, `hooks: null` and `hooks: {}` all become a block under the key. */
function fillEmpty(text: string, path: Path, node: unknown, addition: Json): string {
  const { parent, index } = memberAt(text, path);
  const pair = spanOf(text, parent.items[index]);
  const { start, end } = spanOf(text, node);
  if (parent.flow && end > start) return splice(text, start, end, inline(addition));
  if (parent.flow) return splice(text, pair.end, pair.end, ` ${inline(addition)}`);
  const lines = blockLines(text, addition, columnOf(text, pair.start) + indentUnitOf(text));
  const cleared = end > start ? splice(text, text.slice(0, start).trimEnd().length, end) : text;
  return insertLines(cleared, pair.start, lines);
}

function add(text: string, path: Path, key: string | undefined, value: Json): string {
  const addition = key === undefined ? [value] : { [key]: value };
  const node = documentOf(text).getIn(path, true);
  if (path.length > 0 && (node === undefined || isAlias(node))) throw behindAlias(path);
  if (!isCollection(node) || node.items.length === 0) {
    if (path.length > 0) return fillEmpty(text, path, node, addition);
    const { start, end } = spanOf(text, node);
    return appendParagraph(splice(text, start, end), blockLines(text, addition, 0));
  }
  const { end } = spanOf(text, node.items.at(-1));
  if (node.flow) return splice(text, end, end, `, ${inline(addition).slice(1, -1).trim()}`);
  return insertLines(text, end - 1, blockLines(text, addition, columnOf(text, spanOf(text, node).start)));
}

function remove(text: string, path: Path): string {
  const { parent, index } = memberAt(text, path);
  const { start, end } = spanOf(text, parent.items[index]);
  if (!parent.flow)
    return removeLines(text, isMap(parent) ? start : text.lastIndexOf("-", start - 1), end - 1);
  const [from, to] =
    index > 0
      ? [spanOf(text, parent.items[index - 1]).end, end]
      : [start, parent.items.length > 1 ? spanOf(text, parent.items[1]).start : end];
  // A comment between two items stays, and only their comma goes.
  const between = index > 0 ? text.slice(from, start) : text.slice(end, to);
  return splice(
    text,
    from,
    to,
    between.includes("#") ? between.replace(/^((?:\s|#.*\n|#.*\r\n)*),/, "$1") : "",
  );
}

function replace(text: string, path: Path, value: Json): string {
  const { parent, index } = memberAt(text, path);
  const { start, end } = spanOf(text, parent.items[index]);
  const lines = parent.flow ? [inline(value)] : blockLines(text, value, columnOf(text, start));
  return splice(text, start, end, lines.join(lineEndOf(text)).trimStart());
}

function hasComments(text: string, path: Path): boolean {
  const member = path.length > 0 ? memberAt(text, path) : undefined;
  const { start, end } = member
    ? spanOf(text, member.parent.items[member.index])
    : { start: 0, end: Infinity };
  return [...new Lexer().lex(text.slice(start, lineStop(text, end)))].some((token) => token.startsWith("#"));
}

export const yaml: Format = {
  parse: (text) => asObject(documentOf(text).toJS()),
  add,
  remove,
  replace,
  hasComments,
};
