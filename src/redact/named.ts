// Secrets that follow a secret-like name: settings of any format, source code, flags and headers.
import { afterScheme, claimAt, claimValue } from "./claim.ts";
import { type Site, siteAt, valueBefore } from "./links.ts";
import { isRandom } from "./looks.ts";
import { type Level, levelOf, MAX_NAME, NAME_STEMS } from "./names.ts";
import { endsLine } from "./read-value.ts";
import { type Anchor, endOf, isAlphanumeric, type Scan } from "./span.ts";
import { isCode, SAMPLE } from "./values.ts";

/** The end of an escape or a colour code, which would read as the start of a name. */
const ESCAPE_TAIL = /(?<=\\)(?:[nrt]|u00[\da-f]{2})|(?<=\[(?:\d{0,3};){0,8})\d{0,3}m|(?<=%)[23][\dA-F]/y;
/** Words after which a name and its value stand side by side. */
const SETTER =
  /(?:\b(?:ENV|ARG|set|setx|setenv|add|put|config|define)(?: -{1,2}[\w-]+)* |\bset \S*[:/])["']?$/;
const SETTER_CALL = /(?:set|put|add|env|define|get)\w*\(\\*["']$/i;
const NETRC = /\b(?:login|machine) \S+\s+$/;
/** Names that are vague elsewhere are credentials in an address. */
const QUERY_NAME = /^(?:key|sig|code|(?:x-\w+-|oauth_)?signature)$/i;

function isNameCharacter(code: number): boolean {
  return isAlphanumeric(code) || code === 95 || code === 45 || code === 46;
}

/** `-pX` is no flag: it is mysql's password. */
function isFlag(name: string): boolean {
  return /^--[A-Za-z]|^-(?:[A-Za-oq-z]|p(?:ass|w|sk|r))/.test(name);
}

function isWord(sample: string): boolean {
  return /^[\p{L}_ .:/-]*$/u.test(sample) && !isRandom(sample);
}

function textBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - 80), at);
}

/** Unlike a shell or a settings file, code writes `f(token=token)` and `token=args.token`. */
function isKeywordArgument({ text, name, nameStart, value }: Site, sample: string): boolean {
  if (!/[a-z]/.test(name) || isFlag(name)) return false;
  if (/^(?:\)|,(?!\w))/.test(text.slice(value.next, value.next + 2)) || text[nameStart - 1] === "(")
    return true;
  return /^\w+(?:\.[a-z_]|\[)/.test(sample) && !isRandom(sample);
}

function isAssigned(site: Site, sample: string, level: Level): boolean {
  const { text, name, nameStart, link, value, startsLine } = site;
  // Test runners print `PASS: name` and `pass=12`.
  if (/^-*PASS$/.test(name) ? link.includes(":") : name === "pass" && /^\d{1,5}$/.test(sample)) return false;
  const isTernary = link.includes(" : ") && /\? ["']?$/.test(textBefore(text, nameStart));
  const isUserOfAddress = link === ":" && text.endsWith("://", nameStart);
  if (isTernary || isUserOfAddress) return false;
  if (value.quote || (level !== "password" && afterScheme(text, value.start) >= 0)) return true;
  if (text[value.next] === "(") return false;
  // `TOKEN= make` runs make.
  if (/^=\s/.test(link)) return /^\w{16,}$/.test(sample) && isRandom(sample);
  if (link === "=" || link === "%3D") {
    if (!isKeywordArgument(site, sample)) return true;
  } else if (/^[A-Za-z][a-z_]+=[^=]/.test(sample)) return level === "cookie";
  return !isCode(sample, startsLine && endsLine(text, value.next) && !/^(?:self|this)\./.test(name));
}

/** Whether a syntax puts `name value` side by side: a Dockerfile, .netrc, `config set` or SQL. */
function isSpacedSetting({ name, value }: Site, sample: string, before: string): boolean {
  if (name === "password" && NETRC.test(before)) return true;
  if (
    value.quote === "'" &&
    (name === "PASSWORD" || /\b(?:with|encrypted|login|(?:user|role) \S+) $/i.test(before))
  )
    return true;
  return SETTER.test(before) && (/[_.]/.test(name) || /(?:ENV|ARG|setx) $/.test(before) || !isWord(sample));
}

/** The level at which to judge `name value`, where most such pairs are prose. */
function levelAfterSpace(site: Site, sample: string, level: Level): Level | undefined {
  const { text, name, nameStart, link, value } = site;
  if (!value.quote) {
    const isNextFlag = sample.startsWith("--") || (sample.startsWith("-") && !isRandom(sample));
    if (isNextFlag || text[value.next] === "(" || /^[\\"'`]/.test(link)) return undefined;
    if (/^(?:[a-z_]{2,}=[^=]|pass:)/.test(sample) && level !== "cookie") return undefined;
  }
  if (isFlag(name) || isSpacedSetting(site, sample, textBefore(text, nameStart))) return level;
  if (isWord(sample) || isCode(sample, false)) return undefined;
  if (level === "password" && /password|phrase/i.test(name)) {
    return /\d/.test(sample) && /[a-z]/i.test(sample) && sample.length >= 6 ? level : undefined;
  }
  return /is|\|/.test(link) && level !== "vague" ? "key" : "vague";
}

function levelOfArgument({ text, name, nameStart }: Site, sample: string, level: Level): Level | undefined {
  if (isFlag(name) || /(?:^|\.)(?:set|with)[A-Z]/.test(name)) return level;
  if (SETTER_CALL.test(textBefore(text, nameStart)))
    return isWord(sample) && /[a-z]/.test(name) ? undefined : level;
  // Unless something is being set, this is more often a list of names.
  if (/^[a-z]+_|^\D*$/.test(sample)) return undefined;
  return level === "vague" ? level : "key";
}

function levelAt(site: Site, level: Level): Level | undefined {
  const { text, nameStart, value } = site;
  const sample = text.slice(value.start, Math.min(value.end, value.start + SAMPLE));
  switch (site.kind) {
    case "pair":
      return /(?:[:=] ?|[>"'])$/.test(textBefore(text, nameStart)) ? level : undefined;
    case "fallback":
      return level;
    case "element":
      return text[nameStart - 1] === "<" || text[nameStart - 1] === ":" ? level : undefined;
    case "block":
      return site.startsLine && endsLine(text, value.next) && !isCode(sample, false) ? level : undefined;
    case "assignment":
      if (!isAssigned(site, sample, level)) return undefined;
      // In source code a token is often a lexer's, but never in the environment or a flag.
      return level === "token" && site.link === "=" && /TOKEN$|^--.*token$/.test(site.name) && isWord(sample)
        ? "secret"
        : level;
    case "argument":
      return levelOfArgument(site, sample, level);
    case "space":
      return levelAfterSpace(site, sample, level);
  }
}

function levelOfName(text: string, name: string, nameStart: number): Level | undefined {
  const before = text[nameStart - 1];
  if ((before === "?" || before === "&" || before === ";") && QUERY_NAME.test(name)) return "key";
  const level = name.endsWith(".") ? undefined : levelOf(name);
  const isTwoWords = level === "vague" && before === " " && name.length === "key".length;
  return isTwoWords &&
    /(?:api|access|secret|license) $/i.test(text.slice(Math.max(0, nameStart - 8), nameStart))
    ? "key"
    : level;
}

const CHAIN = /(?:[\w.-]{3,24}[=:]){6}/y;
const MAX_OVERLAP = 24;

/** In `a=b=c=…` each name would read the same value again. */
function isChainOfNames({ text, value }: Site): boolean {
  return !value.quote && value.end - value.start > MAX_OVERLAP && endOf(CHAIN, text, value.start) >= 0;
}

function detect(scan: Scan, at: number): number {
  const { text } = scan;
  let nameEnd = at + 1;
  while (nameEnd - at <= MAX_NAME && isNameCharacter(text.charCodeAt(nameEnd))) nameEnd++;
  let nameStart = at;
  while (at - nameStart <= MAX_NAME && isNameCharacter(text.charCodeAt(nameStart - 1))) nameStart--;
  nameStart = Math.max(nameStart, endOf(ESCAPE_TAIL, text, nameStart));
  const name = text.slice(nameStart, nameEnd);
  const level = levelOfName(text, name, nameStart);
  if (!level) return nameEnd;

  const site = siteAt(text, name, nameStart);
  const judgedAs = site && levelAt(site, level);
  const claimed = judgedAs ? claimValue(scan, site.value, judgedAs) : 0;
  const earlier = site?.kind === "pair" ? -1 : valueBefore(text, nameStart);
  if (earlier >= 0) claimAt(scan, earlier, level);
  return claimed || (site && isChainOfNames(site) ? site.value.end - MAX_OVERLAP : nameEnd);
}

export function namedAnchors(): Anchor[] {
  return [...NAME_STEMS, "code="].map((literal) => ({ literal, detect }));
}
