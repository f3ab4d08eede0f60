// What a string looks like, whatever stands around it.

/** Padding that documentation puts where a secret would go. */
export function isFiller(value: string): boolean {
  return /^(.)\1*$|x{6}|X{6}|\*{3}|•{3}|\.{3}|…|^[0_-]+$/.test(value);
}

const WORD = /[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])/g;
const UNPRONOUNCEABLE = /[^aeiouy]{6}|^[^aeiouy]{4,}$|.{17}/i;

/** Made of words, as identifiers, slugs and paths are, rather than of random characters. */
export function isWordy(value: string): boolean {
  const words = (value.match(WORD) ?? []).filter((word) => !UNPRONOUNCEABLE.test(word));
  const letters = words.join("").length;
  const all = value.replace(/[^A-Za-z\d]/g, "").length;
  return letters >= all * 0.8 && letters >= words.length * 3.8 && letters > 0;
}
