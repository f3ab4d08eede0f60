import { createHmac } from "node:crypto";
import type { Json } from "../event/json.ts";
import { FINGERPRINT_LENGTH, isMarker, markerAnchor, markerFor, replaceSpans } from "./marker.ts";
import { namedAnchors } from "./named.ts";
import { createPatternFinder } from "./patterns.ts";
import { phraseAnchors } from "./phrases.ts";
import { privateKeyAnchors } from "./private-keys.ts";
import { programAnchors } from "./programs.ts";
import { createScanner } from "./scanner.ts";
import { valuesInSecretFile } from "./secret-file.ts";
import { shapeAnchors } from "./shapes.ts";
import type { Span } from "./span.ts";
import { createJsonRedactor } from "./structure.ts";

/** Each `found` collects the fingerprints of the secrets met, and of markers that were there already. */
export interface Redactor {
  text(text: string, found?: Set<string>): string;
  /** Gives back the same object where nothing changed. */
  json(value: Json, found?: Set<string>): Json;
  fingerprint(secret: string): string;
  /** One marker in place of the whole contents of a secret file. */
  withhold(text: string, found?: Set<string>): string;
}

export interface RedactorOptions {
  readonly key: Buffer;
  /** The user's own patterns, in RE2 syntax. */
  readonly patterns?: readonly string[];
}

type Finder = (text: string) => Span[];

/** A marker changes what stands around it, which now and then brings another secret to light. */
const MAX_ROUNDS = 4;

let builtIn: Finder | undefined;

function findBuiltIn(text: string): Span[] {
  builtIn ??= createScanner([
    markerAnchor,
    ...shapeAnchors(),
    ...privateKeyAnchors,
    ...namedAnchors(),
    ...phraseAnchors(),
    ...programAnchors(),
  ]);
  return builtIn(text);
}

function finderWith(patterns: readonly string[]): Finder {
  if (patterns.length === 0) return findBuiltIn;
  const findCustom = createPatternFinder(patterns);
  return (text) => findBuiltIn(text).concat(findCustom(text));
}

export function createRedactor({ key, patterns = [] }: RedactorOptions): Redactor {
  const findAll = finderWith(patterns);

  function fingerprint(secret: string): string {
    return createHmac("sha256", key).update(secret).digest("hex").slice(0, FINGERPRINT_LENGTH);
  }

  function redact(find: Finder, original: string, found?: Set<string>, known?: Span[]): string {
    let text = original;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const spans = known && round === 0 ? find(text).concat(known) : find(text);
      const redacted = spans.length === 0 ? text : replaceSpans(text, spans, fingerprint, found);
      if (redacted === text) break;
      text = redacted;
    }
    return text;
  }

  function withhold(contents: string, found?: Set<string>): string {
    if (found) {
      redact(findAll, contents, found);
      for (const value of valuesInSecretFile(contents)) found.add(fingerprint(value));
    }
    return contents === "" || isMarker(contents) ? contents : markerFor("file", fingerprint(contents));
  }

  return {
    text: (text, found) => redact(findAll, text, found),
    json: createJsonRedactor({
      text: (text, found, known) => redact(findAll, text, found, known),
      identifier: (text, found) => redact(findBuiltIn, text, found),
    }),
    fingerprint,
    withhold,
  };
}
