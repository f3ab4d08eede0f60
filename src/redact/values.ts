// Whether the value in a secret's position is one, or a placeholder, a reference or code.
import { wordSet, wordsIn } from "../base/words.ts";
import { isRedacted } from "../event/markers.ts";
import { isDigest, isFiller, isGenerated, isJumbled, isPath, isRandom, isWordy } from "./looks.ts";
import type { Level } from "../shell/secret-names.ts";
import { anyOf, type Span } from "./span.ts";

/** How many of a value's first characters it is judged by. */
export const SAMPLE = 256;

const REFERENCE = anyOf(
  // Substitutions and templates: ${A}, $(a), {{ a }}, #{a}, {a}, <a>, [a]
  /\$\{.*\}|^\$[{(]|\$\(.*\)|`.*`|\{\{|#\{\w.*\}|\{[a-z_][\w.]*(?:![rs])?\}|^\{\w*\}?$|^<.*>$|<[\w -]+>$|^\[.*\]$/,
  // Variables: $A, $env:A, prefix-$A
  /^\\*\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*\d?|\d|[@*]|env:\w+)(?:$|[./:$[-])|[:_/-]\$[A-Z_]{3,}$/,
  // Slots and names: %A%, %s, @A@, __A__, A_B
  /^%\w+%$|^%[-+#\d.]*[a-z]$|^%\(|[:_=-]%[sdvq]$|^@\w+@$|^__\w+__$|^[A-Z]+(?:_[A-Z]+\d?)+$/,
  // Where the secret is kept
  /^[a-z][a-z\d+.-]*:\/\/|^(?:arn|env|file|vault|secret|ref|keychain|workspace|npm|github|link|catalog):|^ENC\[|:latest$/,
  // Selectors and routes: #new-password, input[name=password], users/passwords#edit
  /^[#.][a-z]+(?:[_-]+[a-z]+|[A-Z][a-z]+)+$|^#(?:password|token)$|^[a-z]+\[[a-z-]+[*^$]?=.+\]$|^[a-z_/]{4,}#(?:new|create|edit|update|show|index|destroy)$|^[a-z_]+\/[a-z_/]+#[a-z_]+$/,
  /^[#.][a-z-]+ [#.>a-z -]+$|^\/\/\w+\[@|^(?:auth|login|common|errors?|forms?|labels?|account)(?:\.[a-zA-Z_]+)+$/,
  // Patterns, and the next flag
  /^\(\?|\\[sSwWdb][+*{]|\[\^|\[[A-Za-z\d]-[A-Za-z\d]|^\.[*+]|^--?[a-z][a-z-]*$/,
);
/** The references that a generated password does not hold by chance. */
const SURE_REFERENCE = /\$\{\w+\}|\$\(.*\)|`.*`|\\|\[\w-\w.*\]|:\/\//;

/** A value made only of these describes a secret, or its absence. */
const GENERIC = wordSet(`a an the my some any new old current correct wrong bad good valid empty none null nil
  undefined true false yes no on off not set unset required optional missing hidden masked default auto
  password passwd passphrase pass pwd pw secret secrets token tokens key keys api apikey access refresh auth
  bearer basic client user username name value val string str text id credential credentials env db x todo tbd
  change me foo bar baz abc xyz include omit same origin inherit read write enabled disabled always never
  mypassword yourpassword mysecret mytoken mykey prompt stdin oauth flag flags option options argument parameter switch value is to and or for in of with if
  production development preview instead from configured present absent found provided exists loaded available
  bool boolean int number bytes unknown object error ok fail failed passed n`);
const STAND_IN = wordSet("your example placeholder dummy fake mock sample redacted here replace insert");
const MADE_UP = wordSet("test testing invalid expired stub unused stale");
/** "Password" in the languages of an interface's texts. With no digit beside it, it is a label. */
const TRANSLATED =
  /passwort|kennwort|geheim|schlüssel|geslo|lozinka|^confirm|contraseña|senha|wachtwoord|hasło|heslo|jelszó|lösenord|salasana|adgangskode|passord|şifre|parol[aă]|mật khẩu|kata sandi|mot de passe|парол|密[码碼]|パスワード|비밀번호|סיסמה|كلمة|κωδικ|รหัสผ่าน|पासवर्ड/i;
/** `changeme` is a working password where it is set as one, and a placeholder anywhere else. */
const DEFAULT_PASSWORD = /^changeme$/i;
/** What lexers, editors' themes and design systems call their tokens. */
const LEXICAL = wordSet(`identifier keyword comment operator literal punctuation delimiter variable whitespace
  newline function constant property attribute semicolon bracket paren parenthesis brace integer template
  expression statement separator character directive annotation namespace modifier interface continue
  token tag meta markup entity storage support color primary secondary background foreground border spacing font`);

/** Tries ASCII first, since Unicode's classes are slow to compile. */
function hasLetterOrDigit(value: string): boolean {
  return /[A-Za-z\d]/.test(value) || /\p{L}/u.test(value);
}

function isPlaceholder(value: string): boolean {
  if (isRedacted(value) || isFiller(value)) return true;
  if (isGenerated(value) && !SURE_REFERENCE.test(value)) return false;
  if (isJumbled(value) && !/\$\(|`/.test(value)) return false;
  if (REFERENCE().test(value) || !hasLetterOrDigit(value)) return true;
  if (/^[^\d!#$%*@]+$/.test(value) && TRANSLATED.test(value)) return true;
  if (!/^[\w .:/-]+$/.test(value) || isRandom(value)) return false;
  const words = wordsIn(value);
  if (words.some((word) => STAND_IN.has(word))) return true;
  if (/\d/.test(value)) return false;
  return words.every((word) => GENERIC.has(word)) || words.some((word) => MADE_UP.has(word));
}

/** Whether several words are a passphrase, and not a label or a message, which are far more common. */
function isPassphrase(value: string): boolean {
  if (/^\s|[\s:.?]$|[=,]\s/.test(value)) return false;
  const words = value.toLowerCase().split(" ");
  if (/^\p{Lu}[\p{L} '-]+$/u.test(value)) return false;
  const generic = words.filter((word) => GENERIC.has(word)).length;
  return generic * 2 < words.length && (words.length >= 3 || /[\d!@#$]/.test(value) || generic === 0);
}

/** 1.2.3, 0x1f, 50% or 3/4 */
const FIGURE = /^\d{3}$|^0x\w\w?$|^\d+(?:\.\d+)+\w?$|^\d+(?:%|\/\d+)$/;
const VERSION = /^[\^~<>=v]*\d+\.\d+\.\d/;
const WALLET = /^0x[\da-fA-F]{40}$/;

function isCredential(value: string): boolean {
  if (/^[\d.,_-]+$/.test(value)) return /^\d{12,}$/.test(value);
  if (value.length < 8) return isUnlikelyWord(value);
  const hasOddDigits = /\d.*\d/.test(value) || (/\d/.test(value) && !isWordy(value));
  return hasOddDigits || isRandom(value) || isGenerated(value) || /^\w+:\S+$/.test(value);
}

/** Base64 or the like, with digits and both cases, and with no prefix that would make it an id. */
const ENCODED = /^(?![a-z]+_)(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w+/-]{20,}=*$/;
/** With one case only, a key must be longer than a ULID or a cuid. */
const ONE_CASE = /^(?:[a-z\d]{28,}|[A-Z\d]{28,})$/;

/** `hunter2` or `maple-harbor`, but not `identifier`. */
function isChosenToken(value: string): boolean {
  if (/^[A-Za-z]{3,}\d+$/.test(value)) return value.length >= 7;
  return /^[a-z][a-z-]{7,}$/.test(value) && !value.split("-").some((word) => LEXICAL.has(word));
}

/** Neither a word nor a name that someone would give to a thing: `Summer2024!`, but not `app_db2`. */
export function isUnlikelyWord(value: string): boolean {
  if (value.length < 6 || TYPE.test(value)) return false;
  if (isGenerated(value) || isJumbled(value) || (value.length >= 12 && isRandom(value))) return true;
  if (!/\d/.test(value) || !/[A-Za-z\xc0-\uffff]/.test(value)) return false;
  return /[!#$%&*?@^\xc0-\u1fff\u3040-\ud7ff]|^[A-Z][a-z]{3,}\d\d+$|^[a-z\d]*\d[A-Z]+\d*[a-z]*$/.test(value);
}

function fitsLevel(value: string, level: Level): boolean {
  if (level === "password") return !FIGURE.test(value);
  if (level === "secret") return value.length >= 6 && !VERSION.test(value);
  if (VERSION.test(value) || WALLET.test(value)) return false;
  switch (level) {
    case "token":
      return isCredential(value) || isChosenToken(value);
    case "auth":
      return isCredential(value);
    case "mention":
      return isUnlikelyWord(value);
    case "key":
    case "cookie":
      return value.length >= 16 && (isRandom(value) || isGenerated(value));
    case "vague":
      return (ENCODED.test(value) || ONE_CASE.test(value)) && isRandom(value) && !isDigest(value);
  }
}

export function isSecretValue(whole: string, level: Level): boolean {
  const value = whole.slice(0, SAMPLE);
  if (value.length < 3 || (level !== "password" && DEFAULT_PASSWORD.test(value))) return false;
  const fits = /\s/.test(value)
    ? (level === "password" || level === "secret") && isPassphrase(value)
    : fitsLevel(value, level);
  return fits && !isPlaceholder(value) && !isPath(value);
}

const MEMBER = /^[*&!@:.-]*[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::?|->)[A-Za-z_$][\w$]*)+[?!]?$/;
const EXPRESSION = /^[A-Za-z_.]*[[{]|^[*&!@:.][A-Za-z_]+$|^\w+::|^yield\*$/;
const TYPE =
  /^(?:[uif]|u?int|float|bytes?|base|sha|utf)\d+$|^\w+(?:Str|String|Array|Type|Field|Key|Ref|Config|ValueSpan|Input|Token)$/;
const NAMES_A_SECRET = /^[A-Za-z_.]+(?:Secret|Password)$/;
const VARIABLE = wordSet(`data input result config args options params request response self this await async
  function return lambda plain raw hash hashed encrypted decrypted buffer binary varchar char item line arg`);

/**
 * Whether an unquoted value reads as source code or prose. A plain word is a setting only
 * where `name: word` has a line to itself.
 */
export function isCode(whole: string, ownsLine: boolean): boolean {
  const value = whole.slice(0, SAMPLE);
  if (TYPE.test(value) || (NAMES_A_SECRET.test(value) && !ownsLine)) return true;
  if (MEMBER.test(value)) {
    const parts = value.split(/\W+/);
    // A weak password such as `john.doe99` on a line of its own ends in a number.
    return !(ownsLine && /\d\d$/.test(value)) && !parts.some((part) => part.length >= 10 && isRandom(part));
  }
  if (EXPRESSION.test(value)) return !isGenerated(value);
  if (value.length >= 12 && isRandom(value) && /\d|^_?[A-Za-z]+$/.test(value)) return false;
  if (!/^[\w\xc0-\uffff-]+$/.test(value)) return false;
  const camelOrSnake = /^[a-z]+\d*(?:[A-Z][a-z]|_)|^_/.test(value);
  if (/\d/.test(value)) return !ownsLine && (camelOrSnake ? isWordy(value) : /^[a-z]{1,5}\d$/.test(value));
  return !ownsLine || camelOrSnake || VARIABLE.has(value.toLowerCase());
}

const SETTING = /[=:][ \t]*(?:"([^"\n]{1,4096})"|'([^'\n]{1,4096})'|([^\s"',]{1,4096}))/dg;
const LONE_WORD = /^(?:[ \t]{0,16}\d{1,7}[\t→])?([^\s"':]{8,4096})\r?$/dgm;
/** Limits the values, since the fingerprint of each is stored with the event. */
const MAX_VALUES = 256;

/** The random values in a secret file. Ports, hosts and modes are left out: they turn up in harmless calls. */
export function valuesInSecretFile(text: string): Span[] {
  const spans: Span[] = [];
  for (const pattern of [SETTING, LONE_WORD]) {
    for (const { indices = [] } of text.matchAll(pattern)) {
      const [start, end] = indices[1] ?? indices[2] ?? indices[3] ?? [0, 0];
      const value = text.slice(start, end);
      const isAssignment = pattern === LONE_WORD && /=[^=]/.test(value);
      const isRandomValue =
        isSecretValue(value, "key") || (value.length >= 10 && isSecretValue(value, "mention"));
      const isAddress = value.startsWith("//");
      if (!isAssignment && !isAddress && isRandomValue) spans.push({ start, end, kind: "file_value" });
      if (spans.length === MAX_VALUES) return spans;
    }
  }
  return spans;
}
