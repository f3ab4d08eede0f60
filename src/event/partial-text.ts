// A word, path or host may be only partly known. Control characters stand for the unknown parts.

/** Any text, slashes included: an unset variable, a substitution. */
export const ANY_TEXT = "\u0001";
/** Any run of characters within one file name: an unquoted `*`. */
export const ANY_NAME = "\u0002";
/** One character of a file name: an unquoted `?` or bracket. */
export const ANY_CHARACTER = "\u0003";
/** A whole path segment that stands for any number of folders: what lies under the root of a `find`. */
export const ANY_DEPTH = "\u0004";

const UNKNOWN_PARTS = /[\u0001-\u0004]/;
const SHOWN: Record<string, string> = {
  [ANY_TEXT]: "…",
  [ANY_NAME]: "*",
  [ANY_CHARACTER]: "?",
  [ANY_DEPTH]: "**",
};

export function isKnown(text: string): boolean {
  return !UNKNOWN_PARTS.test(text);
}

/** It has `*` or `?` within names, and no other unknown part. */
export function isNameGlob(path: string): boolean {
  return !isKnown(path) && !path.includes(ANY_TEXT) && !path.includes(ANY_DEPTH);
}

export function showPartial(text: string): string {
  return text.replace(/[\u0001-\u0004]/g, (part) => SHOWN[part] ?? part);
}
