// Secrets that follow a secret-like name: settings of any format, source code, flags and headers.
import { afterScheme, claimValue } from "./claim.ts";
import { isRandom } from "./looks.ts";
import { type Level, levelOf, MAX_NAME, NAME_STEMS } from "./names.ts";
import { endsLine, readValue, type Value } from "./read-value.ts";
import { type Anchor, COLOUR, endOf, isAlphanumeric, lineBefore, matchAt, type Scan } from "./span.ts";
import { isCode, SAMPLE } from "./values.ts";

const QUOTE = String.raw`\\{0,15}["'\x60]`;
const BLANK = String.raw`(?:[ \t]|${COLOUR}){0,60}`;
const BREAK = String.raw`(?:\s|\\{1,4}[nrt]){0,80}`;
const NAME_END = String.raw`(?:${COLOUR}){0,3}(?:${QUOTE})?\]?`;
const TYPE = String.raw`(?:: ?&?(?:'static )?[\w[\]<>|?]{2,20} | string )`;
const STRING_PREFIX = String.raw`(?:(?:[bru@$]|\[\]byte\(|""(?="))(?=${QUOTE}))?`;

/** What can stand between a name and its value. The first that fits says how to judge the value. */
const LINKS = {
  pair: String.raw`(?:${QUOTE}>?|</\w{1,12}>)?,?${BREAK}(?:\d{1,6}(?:\t|→) {0,40})?(?:<string>|<value>|(?:${QUOTE})?(?:Parameter)?[vV]alue(?:${QUOTE})? ?[:=] {0,4})`,
  element: String.raw`(?: [\w:]{1,20}="[^"<>\n]{0,40}"){0,3}>(?:<!\[CDATA\[)?(?=[^<\n]{1,4000}(?:</|\]\]>))`,
  fallback: String.raw`:[-=](?=[^\s}]{1,200}\})|${NAME_END}\)? (?:\|\||\?\?|or) (?=${QUOTE})`,
  block: String.raw`: [|>][-+]?\r?\n {1,40}`,
  assignment: String.raw`${NAME_END}${TYPE}?${BLANK}(?::=|\?=|=>|=(?![=~])|:(?!:|//)|%3D)${BLANK}(?:\r?\n[ \t]{1,40}(?=["']))?${STRING_PREFIX}`,
  argument: String.raw`(?:${QUOTE},${BREAK}|\()(?=${QUOTE})`,
  space: String.raw`(?:${QUOTE})?(?:[ \t]{1,40}(?:\\\r?\n[ \t]{0,40})?)(?:is:? |to )?(?=[^\s-]|-[\w-]{0,40}[A-Z\d][\w-]{8})`,
} as const;
type Link = keyof typeof LINKS;

const LINK_NAMES = Object.keys(LINKS) as Link[];
const LINK = new RegExp(LINK_NAMES.map((link) => `(${LINKS[link]})`).join("|"), "y");
const LINE_START = new RegExp(
  String.raw`(?<=(?:^|\n|\\n|→|\d[:-])(?:[ \t\d+>#-]|${COLOUR}){0,40}(?:export |ENV |set )?)`,
  "y",
);
const ESCAPE_TAIL = /(?<=\\)(?:[nrt]|u00[\da-f]{2})|(?<=\[(?:\d{0,3};){0,8})\d{0,3}m|(?<=%)[23][\dA-F]/y;
/** Words after which a name and its value stand side by side. */
const SETTER =
  /(?:\b(?:ENV|ARG|set|setx|setenv|add|put|config|define)(?: -{1,2}[\w-]+)* |\bset \S*[:/])["']?$/;
const NETRC = /\b(?:login|machine) \S+\s+$/;

interface Site {
  readonly text: string;
  readonly name: string;
  readonly nameStart: number;
  readonly link: string;
  readonly value: Value;
  readonly sample: string;
  readonly startsLine: boolean;
}

function isNameCharacter(code: number): boolean {
  return isAlphanumeric(code) || code === 95 || code === 45 || code === 46;
}

const isFlag = (name: string): boolean => /^--[A-Za-z]|^-(?:[A-Za-oq-z]|p(?:ass|w|sk|r))/.test(name);
const isWord = (sample: string): boolean => /^[\p{L}_ .:/-]*$/u.test(sample) && !isRandom(sample);

function isAssigned({ text, name, nameStart, link, value, sample, startsLine }: Site): boolean {
  const after = text[value.next] ?? "";
  // Test runners print `PASS: name`, and `a ? token : "b"` assigns nothing.
  if (
    (/^-*PASS$/.test(name) && link.includes(":")) ||
    (/^["']? : /.test(link) && text[nameStart - 2] === "?")
  )
    return false;
  if (value.quote) return true;
  if (after === "(") return false;
  if (link !== "=" && /^[A-Za-z][a-z_]+=[^=]/.test(sample) && levelOf(name) !== "cookie") return false;
  // `TOKEN= make` runs make.
  if (/^=\s/.test(link)) return sample.length >= 16 && /^\w+$/.test(sample) && isRandom(sample);
  if (link === "=" || link === "%3D") {
    const isArgument = after === "," || after === ")" || text[nameStart - 1] === "(";
    const isShell = !/[a-z]/.test(name) || isFlag(name);
    if (isShell || !(isArgument || (/^(?:self|this)\.|^\w+[.[][a-z_'"]/.test(sample) && !isRandom(sample))))
      return true;
  }
  return !isCode(sample, startsLine && endsLine(text, value.next) && !/^(?:self|this)\./.test(name));
}

/** The level at which to judge `name value`, where most such pairs are prose. */
function levelAfterSpace(
  { text, name, nameStart, link, value, sample }: Site,
  level: Level,
): Level | undefined {
  if (sample.startsWith("--") || (sample.startsWith("-") && !isRandom(sample))) return undefined;
  if (isFlag(name)) return /^\w+=[^=]/.test(sample) || text[value.next] === "(" ? undefined : level;
  if (/^["'`]/.test(link) && !value.quote) return undefined;
  const before = text.slice(Math.max(0, nameStart - 80), nameStart);
  if (name === "password" && NETRC.test(before)) return level;
  if (SETTER.test(before) && (/[_.]/.test(name) || /(?:ENV|ARG|setx) $/.test(before) || !isWord(sample)))
    return level;
  if (value.quote === "'" && (name === "PASSWORD" || /\b(?:with|encrypted|login) $/i.test(before)))
    return level;
  if (isWord(sample) || isCode(sample, false) || text[value.next] === "(") return undefined;
  if (level === "password" && /password|phrase/i.test(name) && !/=./.test(sample)) {
    return /\d/.test(sample) && /[a-z]/i.test(sample) && sample.length >= 6 ? level : undefined;
  }
  return link.includes("is") && (level !== "vague" || /(?:api|access|secret) $/i.test(before))
    ? "key"
    : "vague";
}

function levelAt(kind: Link, site: Site, level: Level): Level | undefined {
  const { text, name, nameStart, value, sample, startsLine } = site;
  switch (kind) {
    case "pair":
    case "fallback":
      return level;
    case "element":
      return text[nameStart - 1] === "<" || text[nameStart - 1] === ":" ? level : undefined;
    case "block":
      return startsLine && endsLine(text, value.next) && !isCode(sample, false) ? level : undefined;
    case "assignment":
      return isAssigned(site) ? level : undefined;
    case "argument":
      if (isFlag(name) || /(?:^|\.)(?:set|with)[A-Z]/.test(name)) return level;
      // Unless something is being set, this is more often a list of names.
      if (/(?:set|put|add|env|define|get)\w*\(\\*["']$/i.test(lineBefore(text, nameStart, 24))) {
        return isWord(sample) && /[a-z]/.test(name) ? undefined : level;
      }
      return /^[a-z]+_|^\D*$/.test(sample) ? undefined : level === "vague" ? level : "key";
    case "space":
      return levelAfterSpace(site, level);
  }
}

/** An element's text and a shell default have their own closers. */
function valueAfter(
  kind: Link,
  text: string,
  link: string,
  at: number,
  startsLine: boolean,
): Value | undefined {
  const closer =
    kind === "element" || (link.endsWith(">") && kind === "pair") ? /[^<\n]{1,4000}?(?=<|\]\]>)/y : undefined;
  const end = closer ? endOf(closer, text, at) : -1;
  if (end < 0) return readValue(text, at, startsLine);
  return /[\s;|]/.test(text.slice(at, end).replace(/&\w+;/g, ""))
    ? undefined
    : { start: at, end, quote: ">", next: end };
}

function detect(scan: Scan, at: number): number {
  const { text } = scan;
  let nameEnd = at + 1;
  while (nameEnd - at <= MAX_NAME && isNameCharacter(text.charCodeAt(nameEnd))) nameEnd++;
  let nameStart = at;
  while (at - nameStart <= MAX_NAME && isNameCharacter(text.charCodeAt(nameStart - 1))) nameStart--;
  nameStart = Math.max(nameStart, endOf(ESCAPE_TAIL, text, nameStart));
  const name = text.slice(nameStart, nameEnd);
  const level = levelInQuery(text, name, nameStart) ?? levelOf(name);
  const match = level && !name.endsWith(".") && matchAt(LINK, text, nameEnd);
  if (!match) return nameEnd;

  const [link] = match;
  const kind = LINK_NAMES[match.indexOf(link, 1) - 1]!;
  const startsLine = kind !== "space" && endOf(LINE_START, text, nameStart) >= 0;
  const value = withinQuery(text, nameStart, valueAfter(kind, text, link, nameEnd + link.length, startsLine));
  if (!value || value.end - value.start < 3) return nameEnd;
  const sample = text.slice(value.start, Math.min(value.end, value.start + SAMPLE));
  const hasScheme = afterScheme(text, value.start) >= 0;
  const site = { text, name, nameStart, link, value, sample, startsLine };
  const judgedAs =
    hasScheme && kind === "assignment" && level !== "password" ? level : levelAt(kind, site, level);
  return (judgedAs && claimValue(scan, value, judgedAs)) || nameEnd;
}

/** In an address, a value ends at the fragment. */
function withinQuery(text: string, nameStart: number, value: Value | undefined): Value | undefined {
  if (!value || value.quote || (text[nameStart - 1] !== "?" && text[nameStart - 1] !== "&")) return value;
  const fragment = text.slice(value.start, value.end).search(/#[a-z/][a-z/_-]*$/);
  return fragment < 0 ? value : { ...value, end: value.start + fragment };
}

/** Names that are vague elsewhere are credentials in an address. */
function levelInQuery(text: string, name: string, nameStart: number): Level | undefined {
  const before = text[nameStart - 1];
  if (before !== "?" && before !== "&" && before !== ";") return undefined;
  return /^(?:key|sig|code|(?:x-\w+-|oauth_)?signature)$/i.test(name) ? "key" : undefined;
}

export function namedAnchors(): Anchor[] {
  return [...NAME_STEMS, "code="].map((literal) => ({ literal, detect }));
}
