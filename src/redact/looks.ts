// What a string looks like, whatever stands around it.

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The lower-case words of an identifier in any style. Digits only separate them. */
export function wordsOf(identifier: string): string[] {
  return (identifier.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** Padding that documentation and masking put where a secret would go. */
export function isFiller(value: string): boolean {
  return /x{6}|X{6}|\*{3}|•{3}|\.{3}|…|^[xX_-]+$|^[0_-]{8,}$/.test(value);
}

const UNPRONOUNCEABLE = /[^aeiouy]{6}|^[^aeiouy]{6}|q[^ul]|.{17}|^.$/;

/** Made of words, as identifiers, slugs and paths are, rather than of random characters. */
export function isWordy(value: string): boolean {
  const words = wordsOf(value).filter((word) => !UNPRONOUNCEABLE.test(word));
  const letters = words.join("");
  if (letters.length < value.replace(/[^A-Za-z\d]/g, "").length * 0.85) return false;
  const vowels = letters.replace(/[^aeiouy]/g, "").length;
  return words.length > 0 && letters.length >= words.length * 3.6 && vowels >= letters.length * 0.25;
}

/** Has a long unbroken stretch that no person would have typed. */
export function isRandom(value: string): boolean {
  if (isUuid(value)) return true;
  if (isWordy(value)) return false;
  const stretches = value.match(/[A-Za-z\d]{7,}/g) ?? [];
  return stretches.some((part) => /[A-Za-z]/.test(part) && !isWordy(part.replace(/^\d+|\d{1,4}$/, "")));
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
  if (/^(?:~|\.\.?|[A-Za-z]:)?[\\/][\w .@~\\/+*-]*$/.test(value))
    return !isBase64Like(value) || isWordy(value);
  return /^@?[\w./-]+\.(?:json|ya?ml|toml|txt|pem|key|crt|p12|pub|env|md|[jt]sx?|go|rs|py|sh)(?::\d+)*$/.test(
    value,
  );
}
