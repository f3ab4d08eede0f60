// What a string looks like, whatever stands around it.
import { lazily } from "../base/lazily.ts";
import { wordsIn } from "../base/words.ts";

/** Padding that documentation and masking put where a secret would go. */
export function isFiller(value: string): boolean {
  return /x{6}|X{6}|\*{3}|•{3}|\.{3}|…|^[xX_-]+$|^[0_-]{8,}$/.test(value);
}

/** The letters that commonly follow each letter in English and in code. */
const FOLLOWERS = lazily(() =>
  `a:abcdfgiklmnprstuvwxy b:abceijlorsuy c:acdehiklmoprstuy d:abdefgilorsuvy e:abcdefghilmnopqrstuvwxy
  f:aefilorstuy g:aeghilnorsu h:aeilmortu i:abcdefglmnoprstvxz j:aeos k:aeist l:abcdefiklopstuvy
  m:abeilmopsuy n:abcdefgiklmnoprstuvwy o:abcdefgijklmnoprstuvwx p:adeghikloprstuy q:u
  r:abcdefgiklmnoprstuvwy s:acefhiklmnopqstuwy t:acdefghilmnoprstuwy u:abcdefgilmnprst v:aeio
  w:aehinors x:aceipt y:ceimnopst z:aei`
    .split(/\s+/)
    .map((row) => row.slice("a:".length)),
);

function hasCommonPairs(words: readonly string[]): boolean {
  const followers = FOLLOWERS();
  let pairs = 0;
  let common = 0;
  for (const word of words) {
    for (let i = 1; i < word.length; i++, pairs++) {
      if (followers[word.charCodeAt(i - 1) - 97]!.includes(word[i]!)) common++;
    }
  }
  return common >= pairs * 0.85;
}

/** Made of words, as identifiers, slugs and paths are, rather than of random characters. */
export function isWordy(value: string): boolean {
  const words = wordsIn(value);
  const letters = words.join("").length;
  const digits = value.replace(/\D/g, "").length;
  return letters > 0 && digits <= letters * 0.18 && letters >= words.length * 3.3 && hasCommonPairs(words);
}

/** Has a long unbroken stretch that no person would have typed. */
export function isRandom(value: string): boolean {
  if (value.length < 7) return false;
  if (isUuid(value)) return true;
  // Names such as `Ed25519PrivateKey` are words with one number among them.
  if (isWordy(value.replace(/\d{1,5}/, "_"))) return false;
  const stretches = value.match(/[A-Za-z\d]{7,}/g) ?? [];
  return stretches.some((part) => /[A-Za-z]/.test(part) && !isWordy(part.replace(/\d{1,4}$/, "")));
}

/** Signs of minified code, which otherwise changes case and class as often as a password does. */
const MINIFIED = /=![01]\b|\w\.\w+\W+\w+\.\w|\.\w{3,}\(\)/;

/** Letters of both cases that rarely run on, as a password manager mixes them with symbols. */
export function isGenerated(value: string): boolean {
  if (value.length < 10 || /\s|[a-z]{7}|[A-Z_]{8}/.test(value)) return false;
  if (!/[A-Z]/.test(value) || !/[a-z]/.test(value) || MINIFIED.test(value)) return false;
  const words = wordsIn(value);
  const meanLength = words.join("").length / words.length;
  // Longer runs of letters come about by chance too, but then they are no words.
  return words.length >= 3 && (meanLength < 2.8 || (meanLength < 4 && !hasCommonPairs(words)));
}

/** A generated password that draws on punctuation too, as neither a token nor a shell word does. */
export function isSymbolHeavy(value: string): boolean {
  return (
    /[!#%^*?@,:~[\]{}].*[!#$%^*+?@,:=~[\]{}()<>|&;]|[()<>|&;].*[!#%^*?@[\]{}]/.test(value) &&
    isGenerated(value)
  );
}

/** Calls, substitutions, members and lists of words, which a scrambled password has only by rare chance. */
const CODE =
  /^[$&*!]?[\w.:$]*[(<[{].*[)>\]};,(]$|\$\{\w+[:}]|\$\([a-z]{2,}\b|^\$[A-Z_]{3}|\w{3}(?:\.|->|::)[a-z]\w{2,}|:\/\/|[;&][A-Za-z_]{3,}=\w{3}/;

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** Many kinds of symbol, with a bracket that closes another kind, as no template or expression has. */
export function isJumbled(value: string): boolean {
  if (new Set(value.match(/[^\w\s]/g)).size < 7 || /[\s\\]/.test(value)) return false;
  const open: string[] = [];
  for (const bracket of value.match(/[()[\]{}]/g) ?? []) {
    if (bracket in CLOSERS) open.push(CLOSERS[bracket]!);
    else if (open.length > 0 && open.pop() !== bracket) return true;
  }
  return false;
}

/** Letters, digits and symbols in no order, in either case or both, as Django's generator makes them. */
export function isScrambled(value: string): boolean {
  if (isJumbled(value)) return true;
  const symbols = new Set(value.match(/[^\w\s.:/-]/g));
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const isBroken = pieces.length >= 3 && !isWordy(value.replace(/^django-insecure-/, ""));
  if (!isBroken || symbols.size === 0 || MINIFIED.test(value)) return false;
  // Code has few kinds of symbol, or else few digits among its letters.
  const strays = (value.match(/[a-z]\d+[a-z]|[@#%^!*+~]./gi) ?? []).length;
  return CODE.test(value) ? symbols.size >= 4 && strays >= 4 : strays >= 1 || isGenerated(value);
}

/** About four characters in ten of base64 are capitals, far more than in a path or a sentence. */
export function isBase64Like(value: string): boolean {
  return /^[A-Za-z\d+/]+=*$/.test(value) && value.replace(/[^A-Z]/g, "").length >= value.length * 0.2;
}

function isUuid(value: string): boolean {
  return /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value);
}

export function isDigest(value: string): boolean {
  return /^(?:0x)?[\da-f]+$|^(?:sha\d+|md5|h1)[:-]|[\da-f]{8}-[\da-f]{4}-|[:_-][\da-f]{12,}$/i.test(value);
}

export function isPath(value: string): boolean {
  if (/^\.[a-z]+(?:[./][\w.-]+)*$|^[a-z][a-z._-]*(?:\/[a-z._-]+)+\/?$/.test(value)) return true;
  if (/^(?:~|\.\.?|[A-Za-z]:)?[\\/][\w .@~\\/+*-]*$/.test(value))
    return !isBase64Like(value) || isWordy(value);
  return /^@?[\w./-]+\.(?:json|ya?ml|toml|txt|pem|key|crt|p12|pub|env|md|[jt]sx?|go|rs|py|sh)(?::\d+)*$/.test(
    value,
  );
}
