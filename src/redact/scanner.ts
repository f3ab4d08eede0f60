// The one pass over every character. A rolling hash of the last four is looked up in a table of
// anchors, which is several times faster than a regular expression of that many alternatives and
// needs nothing compiled.
import type { Anchor, Detector, Span } from "./span.ts";

const WINDOW = 4;
const HASH_MASK = 0xffff;
/** The low five bits of a letter are the same in either case. */
const CASELESS = 31;

function roll(hash: number, code: number): number {
  return ((hash << 4) ^ (code & CASELESS)) & HASH_MASK;
}

function hashesOf(literal: string): number[] {
  let hash = 0;
  for (let i = 0; i < Math.min(WINDOW, literal.length); i++) hash = roll(hash, literal.charCodeAt(i));
  if (literal.length >= WINDOW) return [hash];
  const hashes: number[] = [];
  for (let next = 0; next <= CASELESS; next++) hashes.push(roll(hash, next));
  return hashes;
}

function occursAt(literal: string, text: string, at: number): boolean {
  for (let i = 0; i < literal.length; i++) {
    const code = text.charCodeAt(at + i);
    const wanted = literal.charCodeAt(i);
    if (code !== wanted && !(wanted >= 97 && code + 32 === wanted)) return false;
  }
  return true;
}

/** The position of the last character of the next window that has a bucket, or -1. */
function nextHit(table: Uint16Array, text: string, from: number): number {
  const length = text.length;
  let hash = 0;
  for (let i = from - WINDOW + 1; i < from; i++) hash = roll(hash, text.charCodeAt(i));
  for (let i = from; i < length; i++) {
    hash = roll(hash, text.charCodeAt(i));
    if (table[hash] !== 0) return i;
  }
  return -1;
}

function hashEndingAt(text: string, last: number): number {
  let hash = 0;
  for (let i = last - WINDOW + 1; i <= last; i++) hash = roll(hash, text.charCodeAt(i));
  return hash;
}

export function createScanner(anchors: readonly Anchor[]): (text: string) => Span[] {
  const table = new Uint16Array(HASH_MASK + 1);
  const buckets: Anchor[][] = [[]];
  for (const anchor of anchors) {
    for (const hash of hashesOf(anchor.literal)) {
      table[hash] ||= buckets.push([]) - 1;
      buckets[table[hash]]!.push(anchor);
    }
  }

  return (text) => {
    const scan = { text, spans: [] };
    if (text.length < WINDOW) return scan.spans;
    let resumeAt: Map<Detector, number> | undefined;
    for (let hit = nextHit(table, text, WINDOW - 1); hit >= 0; hit = nextHit(table, text, hit + 1)) {
      const at = hit - WINDOW + 1;
      for (const { literal, detect } of buckets[table[hashEndingAt(text, hit)]!]!) {
        if (!occursAt(literal, text, at) || at < (resumeAt?.get(detect) ?? 0)) continue;
        const next = detect(scan, at);
        if (next) (resumeAt ??= new Map()).set(detect, next);
      }
    }
    return scan.spans;
  };
}
