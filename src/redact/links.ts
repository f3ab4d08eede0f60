// What can stand between a name and its value, and where the value then lies.
import { lazily } from "../base/lazily.ts";
import { MARKER_PREFIX } from "../event/markers.ts";
import { holdsCommand } from "./hidden-commands.ts";
import { isSymbolHeavy } from "./looks.ts";
import { readValue, sampleOf, type ValueSpan } from "./read-value.ts";
import { COLOUR, endOf, matchAt } from "./span.ts";

const QUOTE = String.raw`\\{0,15}["'\x60]`;
const BLANK = String.raw`(?:[ \t]|\*\*(?=[ :])|${COLOUR}){0,60}`;
const BREAK = String.raw`(?:\s|\\{1,4}[nrt]){0,80}`;
const NAME_END = String.raw`(?:${COLOUR}){0,3}(?:${QUOTE})?(?:\[\d{0,4}\]|\])?`;
const TYPE = String.raw`(?:: ?&?(?:'static )?[\w[\]<>|?]{2,20} | string | As String )`;
const OPERATOR = String.raw`(?::{1,3}=|(?:\?\??|\|\|?|&&)=|(?<=[A-Z] )[+!]=(?= [^"\x27])|=>|=(?!=|~[sm]?[\s/])|:(?!:|//)|%3D|：|<<?-(?= )|(?<= )->(?= ")|by lazy \{)`;
/** Calls that only wrap a string: `Some("v")`, `String::from("v")`, `SecretStr("v")`. */
const WRAPPER = String.raw`(?:new )?(?:\[\]byte|Some|(?:aws\.)?String(?:::from)?|Secret(?:Str|String)?(?:::new|::from)?|Buffer\.from)\(`;
const STRING_PREFIX = String.raw`(?:(?:[bruN@$]|${WRAPPER}|""(?=")|''(?='))(?=${QUOTE}))?`;
/** What a sentence puts between a secret's name and the secret. */
const STATEMENT = String.raw`(?:is|was|to|(?:set|reset|changed) to|provided):? `;
const LINE_NUMBER = String.raw`(?:\d{1,6}[\t→] {0,40})?`;
const VALUE_LABEL = String.raw`(?:<string>|<value>|(?:${QUOTE})?(?:(?:Parameter)?[vV]alue|content)(?:${QUOTE})? ?[:=] {0,4})`;

/** The first that fits is taken. */
const LINKS = {
  /** `name: X` and then `value: v` */
  pair: String.raw`(?:${QUOTE}>?|</\w{1,12}>)?,?${BREAK}${LINE_NUMBER}${VALUE_LABEL}`,
  /** `<X>v</X>`, `<string name="X">v</string>` */
  element: String.raw`"?(?: [\w:]{1,20}="[^"<>\n]{0,40}"){0,3}>\s{0,80}(?:<!\[CDATA\[)?`,
  /** `${X:-v}`, `env.X || "v"` */
  fallback: String.raw`:[-=](?=[^\s}]{1,200}\})|${NAME_END}\)? (?:\|\||\?\?|or) (?=${QUOTE})`,
  /** `getByLabel("X").fill("v")`, or Terraform's `variable "X" { default = "v"` */
  typed: String.raw`${QUOTE}(?:\]?\)\)?\.(?:fill|type|send_?[kK]eys)\(| \{\s[^{}]{0,200}?\bdefault {1,20}= )(?=${QUOTE})`,
  /** `X == "v"`, or `X += "v"`, which only adds a part */
  comparison: String.raw`${NAME_END} ?(?:[!=]==?|[.+]=|-?c?eq|\.equals\w{0,10}\(|\)\.to(?:Be|Equal)\(|(?<=(?:cmp|equals?|digest)\([^()]{1,80}),) ?(?=${QUOTE})`,
  /** `X: ["v", "w"]` */
  list: String.raw`${NAME_END} ?[:=] ?\[${BREAK}(?=${QUOTE})`,
  /** YAML's `X: |` with the value on the next line */
  block: String.raw`: [|>][-+]?\r?\n {1,40}`,
  assignment: String.raw`${NAME_END}${TYPE}?${BLANK}${OPERATOR}${BLANK}(?:[\\(]?\r?\n[ \t]{1,40}(?=["']))?${STRING_PREFIX}`,
  /** `"X", "v"` or `setX("v")` */
  argument: String.raw`(?:${QUOTE},${BREAK}|\()(?=${QUOTE})`,
  /** `--X v`, `X is v`, or the next cell of a table */
  space: String.raw`(?:${QUOTE})?[ \t]{1,40}(?:\\\r?\n[ \t]{0,40}|${STATEMENT}|\| (?=\S{1,200}(?: \|)?(?:\r?\n|$)))?(?=\S)`,
} as const;

type LinkKind = keyof typeof LINKS;

const KINDS = Object.keys(LINKS) as LinkKind[];
const LINK = lazily(() => new RegExp(KINDS.map((kind) => `(${LINKS[kind]})`).join("|"), "y"));
const LINE_START = lazily(
  () =>
    new RegExp(
      String.raw`(?<=(?:^|\ufeff|\n|\\n|→|\d[:-])(?:[ \t\d+>#-]|${COLOUR}){0,40}(?:export |ENV |set )?)`,
      "y",
    ),
);

/** A name and what follows it. */
export interface Site {
  readonly text: string;
  readonly name: string;
  readonly nameStart: number;
  readonly kind: LinkKind;
  readonly link: string;
  readonly value: ValueSpan;
  /** The start of the value, which is enough to judge it by. */
  readonly sample: string;
  /** Nothing but indentation, a line number or `export` comes before the name. */
  readonly startsLine: boolean;
}

const ELEMENT_TEXT = /(?:[^\s<;|\]]|(?<=&\w{2,4});){1,4000}(?=\s{0,80}<\/|\]\]>)/y;

function readElement(text: string, start: number): ValueSpan | undefined {
  const end = endOf(ELEMENT_TEXT, text, start);
  return end < 0 ? undefined : { start, end, quote: ">", next: end };
}

/** What ends a value, by the character before its name: an address's fragment, a closing brace, or the last slash of `s/a/b/`. */
const TAILS: Readonly<Record<string, RegExp>> = {
  "?": /#[a-z/][a-z/_-]*$/,
  "&": /#[a-z/][a-z/_-]*$/,
  "{": /\}/,
  "/": /\/g?$/,
};

function withoutTail(text: string, nameStart: number, value: ValueSpan): ValueSpan {
  const pattern = value.quote ? undefined : TAILS[text[nameStart - 1] ?? ""];
  const tail = pattern ? text.slice(value.start, value.end).search(pattern) : -1;
  return tail < 0 ? value : { ...value, end: value.start + tail };
}

export function siteAt(text: string, name: string, nameStart: number): Site | undefined {
  const match = matchAt(LINK(), text, nameStart + name.length);
  if (!match) return undefined;
  const [link] = match;
  const kind = KINDS[match.indexOf(link, 1) - 1]!;
  const at = match.index + link.length;
  if (text.startsWith(MARKER_PREFIX, at)) return undefined;
  const startsLine = kind !== "space" && endOf(LINE_START(), text, nameStart) >= 0;
  const isElement = kind === "element" || (kind === "pair" && link.endsWith(">"));
  const read = isElement ? readElement(text, at) : readValue(text, at, startsLine);
  if (!read || read.end - read.start < 3) return undefined;
  const value = withoutTail(text, nameStart, read);
  return { text, name, nameStart, kind, link, value, sample: sampleOf(text, value), startsLine };
}

const VALUE_FIRST =
  /(?<=(["']value\\*["']: ?)\\*["'][^"'\n]{3,200}["'],\s{0,40}\\*["'](?:name|key)\\*["']: ?\\*["'])/iy;

/** Where the value starts in `{"value": "v", "name": "X"}`, or -1. */
export function valueBefore(text: string, nameStart: number): number {
  const label = text[nameStart - 1] === '"' ? matchAt(VALUE_FIRST, text, nameStart)?.[1] : undefined;
  return label === undefined ? -1 : text.lastIndexOf(label, nameStart) + label.length;
}

const COMPARED_FIRST =
  /(?<=(\\{0,15}["'][^"'\s]{6,200}["'](?: ?[!=]==? ?| (?:=|eq) |\.(?:[eE]quals\w{0,10}|contentEquals)\(|(?<=(?:cmp|[eE]quals?|digest)\([^()]{8,204}), ?)(?:"?\$\{?|@)?(?:\w{1,40}(?:->|\[\\*["']))?))/y;

/** Where the value starts in `"v" === X` or `"v".equals(X)`, or -1. */
export function comparedBefore(text: string, nameStart: number): number {
  const mayBeCompared = /["'](?: ?[!=]| eq|\.[ecE]|, ?)/.test(
    text.slice(Math.max(nameStart - 40, 0), nameStart),
  );
  const lead = mayBeCompared ? matchAt(COMPARED_FIRST, text, nameStart)?.[1] : undefined;
  return lead === undefined ? -1 : nameStart - lead.length;
}

/** The rest of a sentence or label, then blank lines, rules or a code fence, then a word alone on its line. */
const BELOW =
  /(?:( [^\n:]{0,80})?(?:[:：]\**|\.(?=\r?\n\r?\n))| is| ?=)?[ \t]{0,40}\r?\n(?:[ \t]{0,40}(?:```\w{0,12}|[-=*─]{3,200})?\r?\n){0,3}(?: *\d{1,6}[\t→]|> |\(\d\) )?[ \t]{0,40}(?=([^\s"'`]{8,4000})[ \t]{0,40}(?:\r?\n|$))/y;

/** The word that stands alone below a name, as after `Your new API key:`. */
export function wordBelow(
  text: string,
  nameStart: number,
  nameEnd: number,
): { start: number; end: number } | undefined {
  const [lead, sentence, word] = matchAt(BELOW, text, nameEnd) ?? [];
  if (
    lead === undefined ||
    word === undefined ||
    (/[:;,{(]$|^[-#<@]|^\w+[=.:(][^=]/.test(word) && !isSymbolHeavy(word))
  )
    return undefined;
  // With nothing after it, a name is a heading such as `API key`, and not a constant or a line of base64.
  if (/^[ \t]*\r?\n/.test(lead) && !/^[A-Za-z]{3,12}$/.test(text.slice(nameStart, nameEnd))) return undefined;
  // A sentence that only mentions a token may well end in a commit.
  if (sentence && /^(?:[\da-f]{40}|[\da-f]{8,12})$/.test(word)) return undefined;
  const start = nameEnd + lead.length;
  return holdsCommand(word) ? undefined : { start, end: start + word.length };
}
