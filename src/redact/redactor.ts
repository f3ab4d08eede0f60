import { lazily } from "../base/lazily.ts";
import { createHmac } from "node:crypto";
import type { Json } from "../base/json.ts";
import { FINGERPRINT_LENGTH, isMarker, markerFor } from "../event/markers.ts";
import { type Copies, findCopies, noteSecret } from "./copies.ts";
import { findBareLogins, loginAnchors } from "./logins.ts";
import { manifestAnchors } from "./manifests.ts";
import { markerAnchor, replaceSpans } from "./marker.ts";
import { namedAnchors } from "./named.ts";
import { createPatternFinder } from "./patterns.ts";
import { phraseAnchors } from "./phrases.ts";
import { privateKeyAnchors } from "./private-keys.ts";
import { programAnchors } from "./programs.ts";
import { createScanner } from "./scanner.ts";
import { valuesInSecretFile } from "./secret-file.ts";
import { shapeAnchors } from "./shapes.ts";
import { type Span } from "./span.ts";
import { type KeyFacts, redactJson, type TextRedaction } from "./structure.ts";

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

type Finder = (text: string) => readonly Span[];

interface Setup {
  readonly cleanKeys: Map<string, KeyFacts>;
  readonly fingerprint: (secret: string) => string;
  readonly findCustom: Finder | undefined;
}

/** A marker changes what stands around it, which now and then brings another secret to light. */
const MAX_ROUNDS = 8;

const scanner = lazily(() =>
  createScanner([
    markerAnchor,
    ...shapeAnchors(),
    ...privateKeyAnchors,
    ...loginAnchors,
    ...manifestAnchors,
    ...namedAnchors(),
    ...phraseAnchors(),
    ...programAnchors(),
  ]),
);

function findBuiltIn(text: string): readonly Span[] {
  const spans = scanner()(text);
  return text.includes("@") ? spans.concat(findBareLogins(text)) : spans;
}

/** The redaction of one text or payload, which learns its secrets as it goes. */
class Redaction implements TextRedaction {
  copies: Copies | undefined;
  readonly cleanKeys: Map<string, KeyFacts>;
  readonly #setup: Setup;
  readonly #found: Set<string> | undefined;

  constructor(setup: Setup, found: Set<string> | undefined) {
    this.cleanKeys = setup.cleanKeys;
    this.#setup = setup;
    this.#found = found;
  }

  text(original: string, known?: Span[]): string {
    const { findCustom } = this.#setup;
    let text = original;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      let spans = findBuiltIn(text);
      if (known && round === 0) spans = spans.concat(known);
      if (findCustom) spans = spans.concat(findCustom(text));
      if (this.copies) spans = spans.concat(findCopies(this.copies, text));
      const redacted = this.#replace(text, spans);
      if (redacted === text) break;
      text = redacted;
    }
    return text;
  }

  identifier(text: string): string {
    return this.#replace(text, findBuiltIn(text));
  }

  #replace(text: string, spans: readonly Span[]): string {
    if (spans.length === 0) return text;
    for (const span of spans) {
      if (!span.byShape && span.secret !== undefined)
        noteSecret((this.copies ??= new Map()), span.secret, span.kind);
    }
    return replaceSpans(text, spans, this.#setup.fingerprint, this.#found);
  }
}

export function createRedactor({ key, patterns = [] }: RedactorOptions): Redactor {
  const fingerprint = (secret: string): string =>
    createHmac("sha256", key).update(secret).digest("hex").slice(0, FINGERPRINT_LENGTH);
  const setup: Setup = {
    cleanKeys: new Map(),
    fingerprint,
    findCustom: patterns.length > 0 ? createPatternFinder(patterns) : undefined,
  };

  function json(value: Json, found?: Set<string>): Json {
    const redaction = new Redaction(setup, found);
    const redacted = redactJson(value, redaction);
    // A copy may come before the place that gave the secret away.
    return redaction.copies?.size ? redactJson(redacted, redaction) : redacted;
  }

  function withhold(contents: string, found?: Set<string>): string {
    if (found) {
      new Redaction(setup, found).text(contents);
      for (const value of valuesInSecretFile(contents)) found.add(fingerprint(value));
    }
    return contents === "" || isMarker(contents) ? contents : markerFor("file", fingerprint(contents));
  }

  return { text: (text, found) => new Redaction(setup, found).text(text), json, fingerprint, withhold };
}
