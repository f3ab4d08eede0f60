import { isFiller, isWordy } from "./looks.ts";
import table from "./shapes.yaml";
import { type Anchor, type Detector, isAlphanumeric, matchAt, startsWord } from "./span.ts";
import { SAMPLE } from "./values.ts";

type Shape = readonly [prefixes: string, body: string, before?: string];

const CLASSES: Readonly<Record<string, string>> = {
  "@": "[A-Za-z\\d]",
  "%": "[\\w-]",
  "#": "[\\da-fA-F]",
  "&": "[A-Za-z\\d+/]",
};

/** Shapes that many services share, and that may also be an id. Any other shape names the same text first. */
const LOOSE_SHAPES = new Set(["api_key", "secret_key", "password_hash", "url_token"]);

export function isSureShape(kind: string): boolean {
  return Object.hasOwn(table as object, kind) && !LOOSE_SHAPES.has(kind);
}

function expand(source: string): string {
  return (
    source
      // V8 keeps a stack entry for each turn of a counted repeat, but none for a star.
      .replace(/([@%#&]|\\w|\[[^[\]]+\])\{(\d+),\}/g, "$1{$2}$1*")
      .replace(/[@%#&]/g, (sign) => CLASSES[sign]!)
  );
}

/** A position inside a long run of base64, where a token's prefix may follow a + or a / by chance. */
const WITHIN_BASE64 = /(?<=[A-Za-z\d+/]{40}[+/])[A-Za-z\d+/]{20}/y;

function standsAlone(text: string, start: number): boolean {
  if (!startsWord(text, start)) return text.endsWith("bot", start);
  return text[start - 1] === "/" || text[start - 1] === "+" ? !matchAt(WITHIN_BASE64, text, start) : true;
}

function detectorFor(kind: string, prefix: string, [, body, before]: Shape): Detector {
  let pattern: RegExp | undefined;
  const opensWord = before === undefined && isAlphanumeric(prefix.charCodeAt(0));
  return ({ text, spans }, at) => {
    if (!text.startsWith(prefix, at) || (opensWord && !standsAlone(text, at))) return;
    pattern ??= new RegExp(`(?<=(${expand(before ?? "")}).{${prefix.length}})(?:${expand(body)})`, "y");
    const match = matchAt(pattern, text, at + prefix.length);
    if (!match) return;
    const [rest, earlier = "", part] = match;
    const end = match.index + rest.length;
    // Of a webhook's address only the last part is secret.
    const start = part === undefined ? at - earlier.length : end - part.length;
    if (earlier && !standsAlone(text, start)) return;
    // A long word that is no token need not be read again from each prefix within it.
    if (isAlphanumeric(text.charCodeAt(end))) return rest.length > SAMPLE ? end : 0;
    const sample = earlier + (part ?? rest).slice(0, SAMPLE);
    // One letter over and over passes for a word, but nobody names anything so.
    const isName = isWordy(sample) && !/(.)\1{11}/.test(sample);
    if (!isFiller(sample) && !isName) spans.push({ start, end, kind, byShape: isSureShape(kind) });
    return end;
  };
}

export function shapeAnchors(): Anchor[] {
  return Object.entries(table as Record<string, Shape>).flatMap(([kind, shape]) =>
    shape[0].split(" ").map((literal) => ({ literal, detect: detectorFor(kind, literal, shape) })),
  );
}
