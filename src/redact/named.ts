// Secrets that follow a secret-like name: settings of any format, source code, flags and headers.
import { wordsIn } from "../base/words.ts";
import { claim, claimAt, claimList, claimValue } from "./claim.ts";
import { claimColumn } from "./columns.ts";
import { comparedBefore, type Site, siteAt, valueBefore, wordBelow } from "./links.ts";
import { type Level, levelOf, MAX_NAME, NAME_STEMS } from "../shell/secret-names.ts";
import { isScrambled } from "./looks.ts";
import { claimNearName } from "./nearby.ts";
import { levelAt, levelInPassing } from "./sites.ts";
import { type Anchor, endOf, isAlphanumeric, matchAt, type Scan } from "./span.ts";

/** The end of an escape or a colour code, which would read as the start of a name. */
const ESCAPE_TAIL = /(?<=\\)(?:[nrt]|u00[\da-f]{2})|(?<=\[(?:\d{0,3};){0,8})\d{0,3}m|(?<=%)[23][\dA-F]/y;
/** Names that are vague elsewhere are credentials in an address. */
const QUERY_NAME = /^(?:key|sig|code|(?:x-\w+-|oauth_)?signature)$/i;

function isNameCharacter(code: number): boolean {
  return isAlphanumeric(code) || code === 95 || code === 45 || code === 46;
}

function levelOfName(text: string, name: string, nameStart: number): Level | undefined {
  const before = text[nameStart - 1];
  if ((before === "?" || before === "&" || before === ";") && QUERY_NAME.test(name)) return "key";
  const level = name.endsWith(".") ? undefined : levelOf(name);
  if (before !== " " || name.length !== "key".length || (level !== "vague" && level !== "key")) return level;
  const wordBefore = text.slice(Math.max(0, nameStart - 12), nameStart);
  return /(?:api|access|secret|license|master|encryption|recovery|private) $/i.test(wordBefore)
    ? "auth"
    : level;
}

const CHAIN = /(?:[\w.-]{3,24}[=:]){6}/y;
const MAX_OVERLAP = 24;

/** `a=b=c=…` is skipped, since each of its names would read the same long value again. */
function isChainOfNames({ text, value }: Site): boolean {
  return !value.quote && value.end - value.start > MAX_OVERLAP && endOf(CHAIN, text, value.start) >= 0;
}

/** A constant that spells its own name: `PROXY_AUTHORIZATION = "proxy-authorization"`. */
function repeatsName({ name, sample }: Site): boolean {
  if (sample.length > MAX_NAME || !/^[A-Za-z_.-]+$/.test(sample)) return false;
  const words = wordsIn(sample);
  return words.length > 1 && wordsIn(name).join(" ").endsWith(words.join(" "));
}

/** Returns the end of what it claimed, or 0. */
function claimSite(scan: Scan, site: Site, nameLevel: Level): number {
  const level = levelAt(site, nameLevel);
  if (!level || repeatsName(site)) return 0;
  return site.kind === "list" ? claimList(scan, site.value, level) : claimValue(scan, site.value, level);
}

/** To the end of the line, or else to the next space or quote. */
const WHOLE_VALUE =
  /(?: ?:?= ?|: {0,40})(?:([^\s"'`]\S{7,255})(?<!["'`],?)(?=[ \t]{0,40}(?:\r?\n|$))|([^\s"'`,\\]{16,100})(?=[\s"'`]))/y;
/** Code such as `r"[a-z]+"`, `re.compile("…")` or `/^\w+$/`. */
const LITERAL = /^(?:[\w.]+\()?[a-z]{0,2}["']|^(?:qr)?\/.*\/[a-z]*[;,]?$|\[[^\]]*(?:a-z|A-Z|0-9)|\(\?[P:]/;

/** Claims an unquoted value that holds shell symbols, as in `SECRET_KEY=k3(x)a@&9…`. Returns its end, or 0. */
function claimScrambled({ text, spans }: Scan, nameEnd: number, level: Level): number {
  const [whole = "", ofLine, value = ofLine ?? ""] = matchAt(WHOLE_VALUE, text, nameEnd) ?? [];
  if (!/[;&|<>()`\\"']/.test(value) || LITERAL.test(value) || !isScrambled(value)) return 0;
  const end = nameEnd + whole.length;
  spans.push({ start: end - value.length, end, kind: level === "password" ? level : "secret" });
  return end;
}

/** Claims a value that comes before its name, stands near or below it, or fills the column that it heads. */
function claimAround(scan: Scan, nameStart: number, nameEnd: number, level: Level): void {
  const compared = comparedBefore(scan.text, nameStart);
  if (compared >= 0) claimAt(scan, compared, levelInPassing(level));
  const below = wordBelow(scan.text, nameStart, nameEnd);
  if (below) claim(scan, below.start, below.end, levelInPassing(level));
  claimColumn(scan, nameStart, nameEnd, level);
  if (level !== "vague" && level !== "cookie") claimNearName(scan, nameEnd);
}

function detect(scan: Scan, at: number): number {
  const { text } = scan;
  let nameEnd = at + 1;
  while (nameEnd - at <= MAX_NAME && isNameCharacter(text.charCodeAt(nameEnd))) nameEnd++;
  // A folder's name has no value.
  if (text[nameEnd] === "/") return nameEnd;
  let nameStart = at;
  while (at - nameStart <= MAX_NAME && isNameCharacter(text.charCodeAt(nameStart - 1))) nameStart--;
  if ("\\[;%".includes(text[nameStart - 1] ?? " "))
    nameStart = Math.max(nameStart, endOf(ESCAPE_TAIL, text, nameStart));
  const name = text.slice(nameStart, nameEnd);
  const level = levelOfName(text, name, nameStart);
  if (!level) return nameEnd;

  // Within an address or minified code, the symbols after a value are not its own.
  const standsApart = /[\s"'→:+]/.test(text[nameStart - 1] ?? " ");
  const mayBeScrambled = scan.isPrinted && standsApart && level !== "vague" && level !== "cookie";
  const scrambledEnd = mayBeScrambled ? claimScrambled(scan, nameEnd, level) : 0;
  if (scrambledEnd) return scrambledEnd;

  const site = siteAt(text, name, nameStart);
  const claimed = site ? claimSite(scan, site, level) : 0;
  const earlier = site?.kind === "pair" ? -1 : valueBefore(text, nameStart);
  if (earlier >= 0) claimAt(scan, earlier, level);
  if (claimed) return claimed;
  claimAround(scan, nameStart, nameEnd, level);
  return site && isChainOfNames(site) ? site.value.end - MAX_OVERLAP : nameEnd;
}

export function namedAnchors(): Anchor[] {
  return [...NAME_STEMS, "code="].map((literal) => ({ literal, detect }));
}
