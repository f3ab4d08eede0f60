// Shortens what is stored. It runs after redaction, so no secret is ever cut in two.
import { asObject, isObject, type Json, type JsonObject } from "../base/json.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import { clipMarker } from "../event/markers.ts";

export const OUTPUT_BYTES = 2048;
export const INPUT_STRING_BYTES = 256 * 1024;

const OUTLINE_BYTES = 32 * 1024;
const MARK_BYTES = 32;
/** What a number, a boolean, or the punctuation around a value is taken to cost. */
const SCALAR_BYTES = 4;

/** The size in bytes, or anything above `limit` as soon as it is known to be larger. */
function sizeOf(value: Json | undefined, limit: number): number {
  if (typeof value === "string") return value.length > limit ? value.length : Buffer.byteLength(value);
  if (typeof value !== "object" || value === null) return SCALAR_BYTES;
  let size = 0;
  if (isObject(value)) {
    for (const key in value)
      if (size <= limit) size += key.length + SCALAR_BYTES + sizeOf(value[key], limit - size);
  } else {
    for (let index = 0; index < value.length && size <= limit; index++)
      size += SCALAR_BYTES + sizeOf(value[index], limit - size);
  }
  return size;
}

/** Keeps both ends of a text, since errors and exit codes come last. */
function clipText(text: string, bytes: number, isMatchedByRules = false): string {
  if (sizeOf(text, bytes) <= Math.max(bytes, MARK_BYTES)) return text;
  const half = Math.max(bytes - MARK_BYTES, 0) >> 1;
  const head = Buffer.from(text.slice(0, half))
    .toString("utf8", 0, half)
    .replace(/\ufffd$/, "");
  const ending = Buffer.from(text.slice(text.length - half));
  const tail = ending.toString("utf8", ending.length - half).replace(/^\ufffd+/, "");
  return head + clipMarker(text.length - head.length - tail.length, isMatchedByRules) + tail;
}

/** The most that any child may keep, so that small ones stay whole and large ones share the rest. */
function fairShare(children: readonly (Json | undefined)[], bytes: number): number {
  const sizes = children.map((child) => sizeOf(child, bytes)).sort((a, b) => a - b);
  let left = bytes;
  for (const [index, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return bytes;
}

/** Fits a value of any shape into about `bytes` in all. */
export function clipValue(value: Json, bytes: number, shorten = clipText): Json {
  if (typeof value === "string") return shorten(value, bytes);
  if (typeof value !== "object" || value === null || sizeOf(value, bytes) <= bytes) return value;
  const most = Math.max(Math.floor(bytes / (isObject(value) ? 48 : 128)), 1);
  const keys = Object.keys(value);
  const kept = keys.slice(0, most);
  const children = kept.map((key) => (value as Record<string, Json | undefined>)[key] ?? null);
  const share = fairShare(
    children,
    bytes - kept.reduce((total, key) => total + key.length + SCALAR_BYTES, 0),
  );
  const clipped = children.map((child) => clipValue(child, share, shorten));
  const rest = keys.length > most ? [`[…${keys.length - most} more…]`] : [];
  if (!isObject(value)) return [...clipped, ...rest];
  const entries = kept.map((key, index) => [shorten(key, bytes), clipped[index]]);
  return Object.fromEntries([...entries, ...rest.map((mark) => [mark, null])]) as Json;
}

/** The short fields of a payload. This may run before redaction, because it drops long texts whole and cuts no secret in two. */
export function withoutLongParts(payload: JsonObject): JsonObject {
  const leaveOut = (text: string, bytes: number): string =>
    text.length > bytes ? `${ANY_TEXT}[${text.length}_characters_unread]` : text;
  return asObject(clipValue(payload, OUTLINE_BYTES, leaveOut));
}

export function clipInputText(text: string): string {
  return clipText(text, INPUT_STRING_BYTES, true);
}

/** Keeps every line that names a file, however long the patch. */
export function clipPatch(patch: string): string {
  if (sizeOf(patch, INPUT_STRING_BYTES) <= INPUT_STRING_BYTES) return patch;
  let left = INPUT_STRING_BYTES;
  const kept: string[] = [];
  const mark = `+[…${ANY_TEXT}more lines…]`;
  for (const line of patch.split("\n")) {
    left -= Buffer.byteLength(line) + 1;
    if (left >= 0 || (/^\s*\*\*\*\s*[A-Z]/.test(line.slice(0, 64)) && !/^[ +-]\*/.test(line)))
      kept.push(line);
    else if (kept.at(-1) !== mark) kept.push(mark);
  }
  return kept.join("\n");
}
