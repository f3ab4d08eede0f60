// Splices into YAML text. Printing the parsed document again would respace all that the person wrote.
import { Document, isAlias, isCollection, isMap, isNode, isPair, isScalar, Lexer } from "yaml";
import { parseDocument, visit, type YAMLMap, type YAMLSeq } from "yaml";
import { InputError } from "../errors.ts";
import { asObject, type Json, type JsonObject } from "../json.ts";
import { appendParagraph, insertLines, lineEndOf, lineStart, lineStop } from "./format.ts";
import { removeLines, splice, SyntaxProblem, type ConfigFormat, type Path } from "./format.ts";

/** How added values are laid out. */
interface YamlStyle {
  /** Whether a list or mapping goes on one line. `depth` is the length of its path. */
  isInline(value: Json, depth: number): boolean;
  /** An addition of several lines follows a blank one. */
  readonly setsOffBlocks: boolean;
}

const PRINTING = { lineWidth: 0, aliasDuplicateObjects: false };

interface TextRange {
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
function spanOf(text: string, member: unknown): TextRange {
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

function inline(value: Json): string {
  const options = { ...PRINTING, collectionStyle: "flow", blockQuote: false } as const;
  return withoutBrackets(new Document([value], PRINTING).toString(options));
}

const withoutBrackets = (flow: string): string => flow.trim().slice(1, -1).trim();

function behindAlias(path: Path): InputError {
  return new InputError(`\`${path.join(".")}\` is written as an alias`);
}

function indexOf(parent: YAMLMap | YAMLSeq, step: Path[number] | undefined): number {
  if (!isMap(parent)) return Number(step);
  return parent.items.findIndex((pair) => isScalar(pair.key) && pair.key.value === step);
}

function memberAt(text: string, path: Path): { parent: YAMLMap | YAMLSeq; index: number } {
  const parent = documentOf(text).getIn(path.slice(0, -1), true);
  if (!isCollection(parent)) throw behindAlias(path.slice(0, -1));
  return { parent, index: indexOf(parent, path.at(-1)) };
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

function hasComments(text: string, path: Path): boolean {
  const member = path.length > 0 ? memberAt(text, path) : undefined;
  const { start, end } = member
    ? spanOf(text, member.parent.items[member.index])
    : { start: 0, end: Infinity };
  return [...new Lexer().lex(text.slice(start, lineStop(text, end)))].some((token) => token.startsWith("#"));
}

export class YamlFormat implements ConfigFormat {
  readonly remove = remove;
  readonly hasComments = hasComments;
  readonly #style: YamlStyle;

  constructor(style: YamlStyle = { isInline: () => false, setsOffBlocks: false }) {
    this.#style = style;
  }

  parse(text: string): JsonObject {
    return asObject(documentOf(text).toJS());
  }

  add(text: string, path: Path, key: string | undefined, value: Json, after?: string): string {
    const addition = key === undefined ? [value] : { [key]: value };
    const node = documentOf(text).getIn(path, true);
    if (path.length > 0 && (node === undefined || isAlias(node))) throw behindAlias(path);
    if (!isCollection(node) || node.items.length === 0) {
      if (path.length > 0) return this.#fillEmpty(text, path, node, addition);
      const { start, end } = spanOf(text, node);
      return appendParagraph(splice(text, start, end), this.#lines(text, path, addition, 0));
    }
    const { end } = spanOf(text, node.items.at(after === undefined ? -1 : indexOf(node, after)));
    if (node.flow) return splice(text, end, end, `, ${withoutBrackets(inline(addition))}`);
    const lines = this.#lines(text, path, addition, columnOf(text, spanOf(text, node).start));
    return insertLines(text, end - 1, this.#style.setsOffBlocks && lines.length > 1 ? ["", ...lines] : lines);
  }

  replace(text: string, path: Path, value: Json): string {
    const { parent, index } = memberAt(text, path);
    const member = parent.items[index];
    const node = isPair(member) ? member.value : member;
    const { start, end } = spanOf(text, node);
    if (!isCollection(node) || node.flow) return splice(text, start, end, inline(value));
    // A comment after the last line moves to the first, where it cannot become part of a block of text.
    const stop = lineStop(text, end);
    const [first = "", ...rest] = this.#lines(text, path, value, columnOf(text, start));
    return splice(
      text,
      start,
      stop,
      [first.trimStart() + text.slice(end, stop), ...rest].join(lineEndOf(text)),
    );
  }

  /** `hooks:`, `hooks: null` and `hooks: {}` all become a block under the key. */
  #fillEmpty(text: string, path: Path, node: unknown, addition: Json): string {
    const { parent, index } = memberAt(text, path);
    const pair = spanOf(text, parent.items[index]);
    const { start, end } = spanOf(text, node);
    if (parent.flow && end > start) return splice(text, start, end, inline(addition));
    if (parent.flow) return splice(text, pair.end, pair.end, ` ${inline(addition)}`);
    const lines = this.#lines(text, path, addition, columnOf(text, pair.start) + indentUnitOf(text));
    const cleared = end > start ? splice(text, text.slice(0, start).trimEnd().length, end) : text;
    return insertLines(cleared, pair.start, lines);
  }

  /** The members of `value`, which belongs at `path`, as a block that starts at `column`. */
  #lines(text: string, path: Path, value: Json, column: number): string[] {
    const document = new Document(value, PRINTING);
    visit(document, {
      Collection: (_, node, ancestors) => {
        const nesting = ancestors.filter(isCollection).length;
        node.flow = nesting > 0 && this.#style.isInline(node.toJSON(), path.length + nesting);
      },
    });
    return document
      .toString({ ...PRINTING, indent: indentUnitOf(text) })
      .trimEnd()
      .replace(/\[ (.*?) \]$/gm, "[$1]")
      .split("\n")
      .map((line) => line && " ".repeat(column) + line);
  }
}
