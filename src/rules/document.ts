// Reads the text of one rule file, and words its first fault with a line and a column.
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type YAMLError,
} from "yaml";
import { InputError, messageOf } from "../base/errors.ts";
import { asList, asObject, isObject, type Json } from "../base/json.ts";
import { Problem, type KeyPath } from "./problem.ts";
import type { RuleDocument } from "./rule-file.ts";
import { checkSense, type SenseChecker } from "./sense.ts";
import { checkShape } from "./shape.ts";

const MAX_CHARACTERS = 256 * 1024;
const MAX_ALIASES = 200;
const MAX_VALUES = 50_000;
const MAX_DEPTH = 24;

/** Bounds the parsed data, since aliases can make a small file large or circular. */
function checkSize(data: unknown): void {
  let values = 0;
  function visit(value: unknown, path: KeyPath): void {
    if (++values > MAX_VALUES) throw new Problem([], "A rule file may hold at most 50,000 values.");
    if (path.length > MAX_DEPTH) throw new Problem(path, "This is nested too deeply.");
    if (typeof value !== "object" || value === null) return;
    for (const [key, child] of Object.entries(value)) {
      visit(child, [...path, Array.isArray(value) ? Number(key) : key]);
    }
  }
  visit(data, []);
}

function dataOf(document: Document): unknown {
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: MAX_ALIASES }) ?? {};
  } catch (error) {
    const alias = /^Unresolved alias.*: (.*)/.exec(messageOf(error))?.[1];
    throw new Problem(
      [],
      alias
        ? `Put quotes around *${alias}, or YAML takes it for an alias.`
        : "This file uses too many aliases.",
    );
  }
  checkSize(data);
  // `rules:` with every entry commented out.
  return isObject(data)
    ? Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null))
    : data;
}

function offsetOf(document: Document, { path, isInKey }: Problem): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const [depth, part] of path.entries()) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part)
      : undefined;
    node = isSeq(node) ? node.items[Number(part)] : pair?.value;
    const isKey = (isInKey && depth === path.length - 1) || (isScalar(node) && node.value === null);
    const shown = isKey ? (pair?.key ?? node) : node;
    if (isNode(shown) && shown.range) offset = shown.range[0];
  }
  return offset;
}

/** The offset of a key that its map holds twice. The parser's own check takes quadratic time. */
function repeatedKeyIn(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      const keys = items.map(({ key }) => key).filter(isScalar);
      offset ??= keys.find(({ value }) => seen.size === seen.add(String(value)).size)?.range?.[0];
    },
  });
  return offset;
}

const NEEDS_QUOTES = ["TAG_RESOLVE_FAILED", "BAD_ALIAS", "BAD_SCALAR_START"];

/** The likely cause of a fault, if its line holds something that pasting from a web page leaves behind. */
function pastingFaultIn(line: string): string | undefined {
  if (line.includes("\u00a0")) return "This line holds a no-break space; type an ordinary one in its place.";
  return line.startsWith("```") ? "Remove this Markdown fence, and the one that closes it." : undefined;
}

function syntaxMessage(error: YAMLError): string {
  if (NEEDS_QUOTES.includes(error.code)) return "Put quotes around a value that starts with *, !, & or @.";
  if (error.code === "MULTIPLE_DOCS") return "A rule file is one YAML document; remove this `---`.";
  return `This is not valid YAML: ${error.message.replace(/\.$/, "")}.`;
}

/** A fault at a line of a rule file. */
export class RuleFileError extends InputError {
  readonly line: number;
  /** The file is plainly meant as a rule file, so the message may quote it to anyone. */
  readonly isAboutRules: boolean;

  constructor(message: string, line: number, isAboutRules: boolean) {
    super(message);
    this.line = line;
    this.isAboutRules = isAboutRules;
  }
}

export interface ReadDocument {
  readonly written: RuleDocument;
  /** Runs further checks, and gives a `Problem` that they throw its line and column. */
  located<Result>(check: () => Result): Result;
}

/** Other tools' files have `rules` too, but not these keys in them. */
function looksLikeRules(data: unknown): boolean {
  const { use, rules, ...others } = asObject(data);
  const isRule = (entry: Json): boolean =>
    isObject(entry) && "id" in entry && ["match", "finally", "limit"].some((key) => key in entry);
  const hasOnlyOwnKeys = Object.keys(others).every((key) =>
    ["$schema", "programs", "tools", "redact"].includes(key),
  );
  return asList(rules).some(isRule) || (use !== undefined && hasOnlyOwnKeys);
}

/** Throws unless the text is a valid rule file, what it uses aside. */
export function readDocument(path: string, text: string, checker: SenseChecker): ReadDocument {
  if (text.length > MAX_CHARACTERS) throw new InputError(`${path}: A rule file may be at most 256 KiB long.`);
  const source = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  let isAboutRules = false;
  function failure(offset: number, message: string): InputError {
    const { line, col } = lineCounter.linePos(offset);
    const cause = pastingFaultIn(source.split("\n")[line - 1] ?? "") ?? message;
    return new RuleFileError(
      `${path}:${Math.max(line, 1)}:${col}: ${cause}`,
      Math.max(line, 1),
      isAboutRules,
    );
  }
  function located<Result>(check: () => Result): Result {
    try {
      return check();
    } catch (problem) {
      throw problem instanceof Problem ? failure(offsetOf(document, problem), problem.message) : problem;
    }
  }
  // YAML only warns of an unquoted `!glob`, which it takes for a tag.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => NEEDS_QUOTES.includes(code));
  if (error) throw failure(error.pos[0], syntaxMessage(error));
  const data = located(() => dataOf(document));
  isAboutRules = looksLikeRules(data);
  const repeated = repeatedKeyIn(document);
  if (repeated !== undefined)
    throw failure(repeated, "This key is here twice; to give several values, write a list.");
  const written = located(() => checkShape(data));
  located(() => checkSense(written, checker));
  return { written, located };
}
