// Whether a name and the value after it are a setting, or only code or prose, and how to judge the value.
import { wordSet } from "../base/words.ts";
import { afterScheme } from "./claim.ts";
import type { Site } from "./links.ts";
import { isGenerated, isRandom } from "./looks.ts";
import type { Level } from "../shell/secret-names.ts";
import { endsLine } from "./read-value.ts";
import { endOf, lineBefore } from "./span.ts";
import { isCode } from "./values.ts";

/** Words after which a name and its value stand side by side. */
const SETTER =
  /(?:\b(?:ENV|ARG|set|setx|[sS]et[eE]nv|add|put|config|define)(?: -{1,2}[\w-]+)* |\bset \S*[:/])["']?$/;
const SETTER_CALL = /(?:set|put|add|env|define|get)\w*\(\\*["']$/i;
/** A browser test that types into a field. */
const TYPING_CALL = /\b(?:fill|type|fill_in)\(\\*["'][^"'\n]{0,20}$/;
const NETRC = /\b(?:login|machine) \S+\s+$/;
/** What comes before `name "value"` in Gradle, nginx or Clojure. */
const DIRECTIVE = /(?:^|\n|_header |:(?=$))[ \t]*$/;
const SQL_ROLE = /\b(?:with|encrypted|login|(?:user|role) \S+) $/i;
/** Programs for which `--password` alone asks for one, so that the next word is a database. */
const PROMPTING_PROGRAM =
  /\b(?:psql|pg_[a-z]+|(?:create|drop|vacuum|reindex|cluster)(?:db|user)|mysql(?:dump|admin|check|show)?|mariadb)\s[^;&|]*$/;
/** Words that lead up to a flag in a sentence about it. */
const BEFORE_MENTION = wordSet(`a an the this that its their and or no with without via by for of if when is
  use uses using pass passing accept accepts support supports require requires provide specify missing`);
/** The start of a line of a commit message, a comment or a list. */
const PROSE_SO_FAR =
  /(?: -a?m|--message|--body|--title) ["'][^"']*$|^\s*(?:[-*#]|\/\/) |^[A-Z][a-z]+ | (?:the|that|is|are) /;
const SENTENCE_GOES_ON = / (?:and|or|for|to|when|if|is|in|on|with|from|as|that|the|an?|was|now) /y;
const WORD_FOLLOWS = /,? [a-z]+(?![\w./:=-])/y;

/** What a name is worth where its value is only compared with, or is one of a list. */
const LEVELS_IN_PASSING: Readonly<Record<Level, Level>> = {
  password: "mention",
  secret: "mention",
  mention: "mention",
  token: "key",
  auth: "key",
  key: "vague",
  cookie: "vague",
  vague: "vague",
};

export function levelInPassing(level: Level): Level {
  return LEVELS_IN_PASSING[level];
}

function textBefore({ text, nameStart }: Site): string {
  return text.slice(Math.max(0, nameStart - 80), nameStart);
}

/** Whether a name is a flag. `-pX` is not: it is mysql's password. */
function isFlag(name: string): boolean {
  return name[0] === "-" && /^--[A-Za-z]|^-(?:[A-Za-oq-z]|p(?:ass|w|sk|r))/.test(name);
}

function isWord(sample: string): boolean {
  return /^[A-Za-z\xc0-\uffff_ .:/-]*$/.test(sample) && !isRandom(sample);
}

/** In source code a token may be a lexer's, but never in the environment, a flag or an address. */
function asCredential(level: Level): Level {
  return level === "token" ? "secret" : level;
}

/** Unlike a shell or a settings file, code writes `f(token=token)` and `token=args.token`. */
function isKeywordArgument({ text, name, nameStart, value, sample }: Site): boolean {
  if (!/[a-z]/.test(name) || isFlag(name)) return false;
  const endsArgument = /^(?:\)|,(?!\w))/.test(text.slice(value.next, value.next + 2));
  if (endsArgument || text[nameStart - 1] === "(") return true;
  return /^\w+(?:\.[a-z_]|\[)/.test(sample) && !isRandom(sample) && !isGenerated(sample);
}

/** A colon or an equals sign that sets nothing. */
function isOtherSyntax(site: Site): boolean {
  const { text, name, nameStart, link, sample } = site;
  const isTestResult = /^-*PASS$/.test(name)
    ? link.includes(":")
    : name === "pass" && /^\d{1,5}$/.test(sample);
  const isTernary = link.includes(" : ") && /\? ["']?$/.test(textBefore(site));
  const isUserOfAddress = link === ":" && text.endsWith("://", nameStart);
  const isExpansion = link === ":" && text.endsWith("${", nameStart);
  // Maven's `io.jsonwebtoken:jjwt-api:0.12.5`
  const isDependency =
    link === ":" &&
    (/^(?:io|com|org|net|dev)\./.test(name) || /^[a-z][\w.-]+:(?:[a-z]+:)?\d+\.\d/.test(sample));
  return (
    isTestResult || isDependency || isTernary || isUserOfAddress || (isExpansion && /^[+?]/.test(sample))
  );
}

function isAssigned(site: Site, level: Level): boolean {
  const { text, name, link, value, sample, startsLine } = site;
  if (isOtherSyntax(site)) return false;
  if (value.quote || (level !== "password" && afterScheme(text, value.start) >= 0)) return true;
  if (text[value.next] === "(") return false;
  // `TOKEN= make` runs make.
  if (/^=\s/.test(link)) return /^\w{16,}$/.test(sample) && isRandom(sample);
  if (link === "=" || link === "%3D") {
    if (!isKeywordArgument(site)) return true;
  } else if (/^[A-Za-z][a-z_]+=[^=]/.test(sample)) return level === "cookie";
  const ownsLine = startsLine && endsLine(text, value.next) && !/^(?:self|this)\./.test(name);
  // A header in quotes is no code, though its value be a word.
  const isQuotedHeader = /^\w+-\w/.test(name) && /["']$/.test(textBefore(site));
  return !isCode(sample, ownsLine || isQuotedHeader);
}

function levelOfAssignment(site: Site, level: Level): Level | undefined {
  if (!isAssigned(site, level)) return undefined;
  const isInAddress = /[?&#]/.test(site.text[site.nameStart - 1] ?? "");
  const isSetting = site.link === "=" && (isInAddress || /TOKEN$|^--/.test(site.name));
  return isSetting ? asCredential(level) : level;
}

/** Whether a syntax puts `name value` side by side: a Dockerfile, .netrc, `config set` or SQL. */
function isSpacedSetting(site: Site): boolean {
  const { name, value, sample } = site;
  const before = textBefore(site);
  if (name === "password" && NETRC.test(before)) return true;
  if (value.quote === "'" && (name === "PASSWORD" || SQL_ROLE.test(before))) return true;
  if (value.quote && /(?:password|(?:api|private|secret).?key)$/i.test(name) && DIRECTIVE.test(before))
    return true;
  // What a C macro stands for is code, unless it is a string.
  if (before.endsWith("define ") && !value.quote) return false;
  return (
    SETTER.test(before) && (/[_.]/.test(name) || /(?:(?:ENV|ARG|setx) |:)$/.test(before) || !isWord(sample))
  );
}

/** "the --token flag", or a flag's line in a program's help. */
function isFlagInProse(site: Site): boolean {
  const { text, nameStart, link, value, sample } = site;
  if (value.quote || !isWord(sample)) return false;
  const line = lineBefore(text, nameStart, 200);
  const wordBefore = /([\w:-]{1,20}) $/.exec(line)?.[1] ?? "";
  if (PROSE_SO_FAR.test(line) || BEFORE_MENTION.has(wordBefore.toLowerCase())) return true;
  if (endOf(SENTENCE_GOES_ON, text, value.next) >= 0) return true;
  return /^ (?: |is|to)/.test(link) && endOf(WORD_FOLLOWS, text, value.next) >= 0;
}

function levelAfterFlag(site: Site, level: Level): Level | undefined {
  const { text, name, nameStart } = site;
  if (name === "--password" && PROMPTING_PROGRAM.test(lineBefore(text, nameStart, 300))) return "mention";
  return isFlagInProse(site) ? undefined : asCredential(level);
}

/** An unquoted word that belongs to something else: the next flag or setting, or a call. */
function isNoValue({ text, name, link, value, sample }: Site, level: Level): boolean {
  if (value.quote) return false;
  const isNextFlag = sample.startsWith("--") || (sample[0] === "-" && !(isFlag(name) && isRandom(sample)));
  const isNextSetting = level !== "cookie" && /^(?:[a-z_]{2,}=[^=]|pass:)/.test(sample);
  const followsString = /^[\\"'`]/.test(link);
  return isNextFlag || isNextSetting || followsString || text[value.next] === "(";
}

/** `name value` is most often prose, where only an unlikely word is a secret. */
function levelInProse({ name, link, sample }: Site, level: Level): Level | undefined {
  if (level === "vague") return level;
  if (isWord(sample) || isCode(sample, false)) return undefined;
  if (level === "password" && /password|phrase|\wpw$/i.test(name))
    return /\d/.test(sample) && /[a-z]/i.test(sample) && sample.length >= 6 ? level : "mention";
  const isStated = /is|was|set|provided|\|/.test(link);
  if (isStated && level !== "key" && level !== "cookie") return "mention";
  return isStated || /(?:token|key)$/i.test(name) ? "key" : "vague";
}

function levelAfterSpace(site: Site, level: Level): Level | undefined {
  if (isNoValue(site, level)) return undefined;
  if (isFlag(site.name)) return levelAfterFlag(site, level);
  return isSpacedSetting(site) ? level : levelInProse(site, level);
}

function levelOfArgument(site: Site, level: Level): Level | undefined {
  const { name, link, sample } = site;
  if (isFlag(name)) return asCredential(level);
  if (/(?:^|\.)(?:set|with)[A-Z]/.test(name)) return level;
  const before = textBefore(site);
  if (SETTER_CALL.test(before)) return isWord(sample) && /[a-z]/.test(name) ? undefined : level;
  if (level === "password" && TYPING_CALL.test(before)) return level;
  if (link === "(" && (level === "password" || level === "secret")) return "mention";
  // Unless something is being set, this is more often a list of names.
  if (/^[a-z]+_|^\D*$/.test(sample)) return undefined;
  return level === "vague" ? level : "key";
}

/** The level at which to judge a site's value, given its name's. Undefined where nothing is set. */
export function levelAt(site: Site, level: Level): Level | undefined {
  const { text, value } = site;
  switch (site.kind) {
    case "pair":
      return /(?:[:=] ?|[>"'])$/.test(textBefore(site)) ? level : undefined;
    case "fallback":
    case "typed":
      return level;
    case "comparison":
    case "list":
      return levelInPassing(level);
    case "element":
      return /(?:[<:]| (?:name|key)=")$/.test(textBefore(site)) ? level : undefined;
    case "block":
      return site.startsLine && endsLine(text, value.next) && !isCode(site.sample, true) ? level : undefined;
    case "assignment":
      return levelOfAssignment(site, level);
    case "argument":
      return levelOfArgument(site, level);
    case "space":
      return levelAfterSpace(site, level);
  }
}
