// Whether the value in a secret's position is one, or a placeholder, a reference or code.
import { isDigest, isFiller, isGenerated, isPath, isRandom, isWordy, wordSet, wordsOf } from "./looks.ts";
import type { Level } from "./names.ts";

/** A value's start is enough to judge it by. */
export const SAMPLE = 256;

const REFERENCE = new RegExp(
  [
    /\$\{.*\}|^\$[{(]|\$\(.*\)|`.*`|\{\{|#\{\w.*\}|\{[a-z_][\w.]*(?:![rs])?\}|^\{\w*\}?$|^<.*>$|<[\w -]+>$|^\[.*\]$/,
    /^\\*\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*\d?|\d|[@*]|env:\w+)(?:$|[./:$[-])|[:_/-]\$[A-Z_]{3,}$/,
    /^%\w+%$|^%[-+#\d.]*[a-z]$|^%\(|[:_=-]%[sdvq]$|^@\w+@$|^__\w+__$|^[A-Z]+(?:_[A-Z]+\d?)+$/,
    /^[a-z][a-z\d+.-]*:\/\/|^(?:arn|env|file|vault|secret|ref|keychain):|^ENC\[|REDACTED/,
    /^\(\?|\\[sSwWdb][+*{]|\[\^|\[[A-Za-z\d]-[A-Za-z\d]|^\.[*+]|^--?[a-z][a-z-]*$/,
  ]
    .map((part) => part.source)
    .join("|"),
);

/** A value made only of these describes a secret, or its absence. */
const GENERIC = wordSet(`a an the my some any new old current correct wrong bad good valid empty none null nil
  undefined true false yes no on off not set unset required optional missing hidden masked default auto
  password passwd passphrase pass pwd pw secret secrets token tokens key keys api apikey access refresh auth
  bearer basic client user username name value val string str text id credential credentials env db x todo tbd
  change me changeme foo bar baz abc xyz include omit same origin inherit read write enabled disabled always never
  mypassword yourpassword mysecret mytoken mykey prompt stdin oauth flag flags option options argument parameter switch value is to and or for in of with if
  bool boolean int number bytes unknown object error ok fail failed passed n`);
const STAND_IN = wordSet("your example placeholder dummy fake mock sample redacted here replace insert");
const MADE_UP = wordSet("test testing invalid expired stub unused");

function isPlaceholder(value: string): boolean {
  if (isGenerated(value) && !/\$\{\w+\}|\$\(.*\)|`.*`|\\|\[\w-\w.*\]|REDACTED|:\/\//.test(value))
    return isFiller(value);
  if (isFiller(value) || REFERENCE.test(value) || !/[\p{L}\d]/u.test(value)) return true;
  if (!/^[\w .:/-]+$/.test(value) || isRandom(value)) return false;
  const words = wordsOf(value);
  if (words.some((word) => STAND_IN.has(word))) return true;
  if (/\d/.test(value)) return false;
  return words.every((word) => GENERIC.has(word)) || words.some((word) => MADE_UP.has(word));
}

/** A few words can be a passphrase, but a label or a message is far more common. */
function isPassphrase(value: string): boolean {
  if (/^\s|[\s:.?]$|[=,]\s/.test(value)) return false;
  const words = value.toLowerCase().split(" ");
  if (/^\p{Lu}[\p{L} '-]+$/u.test(value)) return false;
  const generic = words.filter((word) => GENERIC.has(word)).length;
  return generic * 2 < words.length && (words.length >= 3 || /[\d!@#$]/.test(value) || generic === 0);
}

export function isSecretValue(whole: string, level: Level): boolean {
  const value = whole.slice(0, SAMPLE);
  if (value.length < 3 || isPlaceholder(value) || isPath(value)) return false;
  if (/\s/.test(value)) return (level === "password" || level === "secret") && isPassphrase(value);
  switch (level) {
    case "password":
      return !/^\d{3}$|^0x\w\w?$|^\d+(?:\.\d+)+\w?$|^\d+(?:%|\/\d+)$/.test(value);
    case "secret":
      return value.length >= 6;
    case "token":
      if (/^[\d.,_-]+$/.test(value)) return /^\d{12,}$/.test(value);
      if (/^[\^~<>=v]*\d+\.\d+\.\d|^0x[\da-fA-F]{40}$/.test(value)) return false;
      return (
        value.length >= 8 &&
        (/\d.*\d/.test(value) ||
          (/\d/.test(value) && !isWordy(value)) ||
          isRandom(value) ||
          /^\w+:\S+$/.test(value))
      );
    case "key":
    case "cookie":
      return value.length >= 16 && isRandom(value);
    case "vague":
      return /^[\w+/-]{20,}=*$/.test(value) && isRandom(value) && !isDigest(value) && hasThreeClasses(value);
  }
}

function hasThreeClasses(value: string): boolean {
  return /\d/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value) && !/^[a-z]+_/.test(value);
}

const MEMBER = /^[*&!@:.-]*[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::?|->)[A-Za-z_$][\w$]*)+[?!]?$/;
const EXPRESSION = /^[A-Za-z_.]*[[{]|^[*&!@:.][A-Za-z_]+$|^\w+::|^yield\*$/;
const TYPE =
  /^(?:[uif]|u?int|float|bytes?|base|sha|utf)\d+$|^\w+(?:Str|String|Array|Type|Field|Key|Ref|Config|Value|Input|Token)$/;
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
  if (!/^[\p{L}\d_’-]+$/u.test(value)) return false;
  const camelOrSnake = /^[a-z]+\d*(?:[A-Z][a-z]|_)|^_/.test(value);
  if (/\d/.test(value)) return !ownsLine && (camelOrSnake ? isWordy(value) : /^[a-z]{1,5}\d$/.test(value));
  return !ownsLine || camelOrSnake || VARIABLE.has(value.toLowerCase());
}
