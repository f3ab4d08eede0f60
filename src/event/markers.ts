// What stands in stored text where something was taken out: a secret, or the middle of a long text.
import { ANY_TEXT } from "./partial-text.ts";

export const MARKER_PREFIX = "REDACTED_";
export const FINGERPRINT_LENGTH = 12;

/** The source of a regular expression for one secret's marker. It has no groups. */
export const MARKER_SOURCE = `${MARKER_PREFIX}[a-z\\d_]{1,40}?_[\\da-f]{${FINGERPRINT_LENGTH}}`;
const WHOLE_MARKER = new RegExp(`^${MARKER_SOURCE}$`);

/** A secret's marker is one plain shell word: `REDACTED_github_token_3f9a1c0b7d52`. */
export function markerFor(kind: string, fingerprint: string): string {
  return `${MARKER_PREFIX}${kind}_${fingerprint}`;
}

export function isMarker(text: string): boolean {
  return WHOLE_MARKER.test(text);
}

/** Whether something was redacted from the text, by hindcast or by another tool before it. */
export function isRedacted(text: string): boolean {
  return text.includes("REDACTED");
}

/**
 * Stands for the middle of a long text: `[…1200 more characters…]`. In a text that rules match, the marker
 * holds `ANY_TEXT`, so that a rule about what is missing is undecided and not wrongly clean.
 */
export function clipMarker(characters: number, isMatchedByRules: boolean): string {
  return `[…${isMatchedByRules ? ANY_TEXT : ""}${characters} more characters…]`;
}

/** Finds each `clipMarker` in a text, or in the JSON of one. For `replace` and `matchAll`. */
export const CLIP_MARKERS = /\[…(?:\u0001|\\u0001)?\d+ more characters…\]/g;
