// Splices into YAML text. Printing the parsed document again would respace all that the person wrote.
import { Document, isMap, isNode, isScalar, isSeq, parseDocument, visit } from "yaml";
import type { Node, Pair, YAMLMap, YAMLSeq } from "yaml";

const MAX_INLINE = 70;
const PRINTING = { lineWidth: 0, aliasDuplicateObjects: false };

function inlineYaml(value: unknown): string {
  const inList = new Document([value], PRINTING).toString({
    ...PRINTING,
    collectionStyle: "flow",
    blockQuote: false,
  });
  return inList.trim().slice(1, -1).trim();
}

/** One entry of a list. What is short stays on a line, as people write it. */
function blockEntry(value: unknown): string {
  const document = new Document([value], PRINTING);
  visit(document, {
    Collection(_, node, ancestors) {
      const isEntry = ancestors.length <= 2;
      const fits = JSON.stringify(node).length <= MAX_INLINE;
      node.flow =
        ancestors.length > 1 &&
        fits &&
        (!isEntry || (isMap(node) && !node.has("match") && node.items.length <= 2));
    },
  });
  return document
    .toString(PRINTING)
    .trimEnd()
    .replace(/\[ (.*?) \]$/gm, "[$1]");
}

function rangeOf(node: unknown): [number, number] {
  return isNode(node) && node.range ? [node.range[0], node.range[1]] : [0, 0];
}

export function pairOf(map: unknown, key: string): Pair | undefined {
  return isMap(map) ? map.items.find((pair) => isScalar(pair.key) && pair.key.value === key) : undefined;
}

/** Where the last thing written in a node ends, before any comment. */
function endOf(node: unknown): number {
  if (!(isMap(node) || isSeq(node)) || node.flow) return rangeOf(node)[1];
  return endOf(isMap(node) ? node.items.at(-1)?.value : node.items.at(-1));
}

/** One text and its nodes. Each edit gives the new text. */
export class YamlText {
  readonly root: Node | null;
  readonly #text: string;
  readonly #newline: string;
  readonly #isJson: boolean;

  constructor(written: string) {
    // The parser does not take a lone carriage return for a line break, as YAML does.
    const text = written.replace(/\r(?!\n)/g, "\n");
    this.#text = text;
    this.root = parseDocument(text).contents;
    this.#newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.#isJson = /^\s*\{\s*["}]/.test(text);
  }

  replace(node: unknown, value: unknown): string {
    const [start] = rangeOf(node);
    if (!isMap(node) || node.flow) return this.#splice(start, endOf(node), this.#inline(value));
    const written = blockEntry(value)
      .slice(2)
      .replaceAll("\n  ", `\n${this.#indentAt(start)}`);
    return this.#splice(start, this.#lineEnd(endOf(node)), written);
  }

  /** A new key goes after the key `after`. */
  setKey(map: YAMLMap, key: string, value: unknown, after: string): string {
    const pair = pairOf(map, key);
    if (pair) return this.replace(pair.value, value);
    const anchor = pairOf(map, after);
    const end = endOf(anchor?.value);
    if (map.flow) return this.#splice(end, end, `, ${this.#inline(key)}: ${this.#inline(value)}`);
    return this.#addLines(end, this.#indentAt(rangeOf(anchor?.key)[0]), `${key}: ${this.#inline(value)}`);
  }

  /** Adds to the list under a top-level key, which it creates if need be. */
  append(key: string, value: unknown): string {
    const pair = pairOf(this.root, key);
    if (!pair) return this.#addList(key, value);
    const list = pair.value;
    if (isSeq(list) && list.items.length > 0) return this.#addEntry(list, value);
    const [start, end] = rangeOf(list);
    const isEmpty = isSeq(list) || !isNode(list) || list.toJSON() === null;
    const entries = isEmpty ? [value] : [list.toJSON(), value];
    if (isMap(this.root) && this.root.flow) return this.#splice(start, end, this.#inline(entries));
    const keyEnd = this.#text.indexOf(":", rangeOf(pair.key)[1]) + 1;
    const emptied = new YamlText(this.#splice(keyEnd, start === end ? keyEnd : endOf(list), ""));
    return emptied.#addLines(
      keyEnd,
      `${this.#indentAt(rangeOf(pair.key)[0])}  `,
      entries.map(blockEntry).join("\n"),
    );
  }

  #addEntry(list: YAMLSeq, value: unknown): string {
    const end = endOf(list.items.at(-1));
    if (list.flow) return this.#splice(end, end, `, ${this.#inline(value)}`);
    const entry = blockEntry(value);
    return this.#addLines(end, this.#indentAt(rangeOf(list)[0]), entry.includes("\n") ? `\n${entry}` : entry);
  }

  #addList(key: string, value: unknown): string {
    const { root } = this;
    if (isMap(root) && root.flow) {
      const at = rangeOf(root)[0] + 1;
      return this.#splice(
        at,
        at,
        ` ${this.#inline(key)}: ${this.#inline([value])}${root.items.length > 0 ? "," : " "}`,
      );
    }
    const list = `${key}:\n${blockEntry(value).replace(/^/gm, "  ")}`;
    if (isMap(root)) return this.#addLines(endOf(root), this.#indentAt(rangeOf(root)[0]), `\n${list}`);
    const { length } = this.#text;
    return this.#splice(length, length, `${length === 0 || this.#text.endsWith("\n") ? "" : "\n"}${list}\n`);
  }

  #inline(value: unknown): string {
    return this.#isJson ? JSON.stringify(value) : inlineYaml(value);
  }

  #indentAt(offset: number): string {
    const line = this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1, offset);
    return " ".repeat(line.replace("\uFEFF", "").length);
  }

  /** A block scalar ends after its line break; anything else, before it. */
  #lineEnd(offset: number): number {
    const found = this.#text.indexOf("\n", offset - 1);
    if (found < 0) return this.#text.length;
    return this.#text[found - 1] === "\r" ? found - 1 : found;
  }

  #addLines(offset: number, indent: string, lines: string): string {
    const at = this.#lineEnd(offset);
    return this.#splice(at, at, `\n${lines.replace(/^(?=.)/gm, indent)}`);
  }

  #splice(start: number, end: number, written: string): string {
    return this.#text.slice(0, start) + written.replaceAll("\n", this.#newline) + this.#text.slice(end);
  }
}
