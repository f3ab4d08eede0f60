import { createHmac } from "node:crypto";
import type { Json } from "../event/json.ts";
import { FINGERPRINT_LENGTH, markerAnchor, markerFor, replaceSpans } from "./marker.ts";
import { createPatternFinder } from "./patterns.ts";
import { createScanner } from "./scanner.ts";
import { shapeAnchors } from "./shapes.ts";

export interface Redactor {
  text(text: string, found?: Set<string>): string;
  json(value: Json, found?: Set<string>): Json;
  fingerprint(secret: string): string;
  withhold(text: string, found?: Set<string>): string;
}

export function createRedactor(options: { key: Buffer; patterns?: readonly string[] }): Redactor {
  const scan = createScanner([markerAnchor, ...shapeAnchors()]);
  const custom = createPatternFinder(options.patterns ?? []);
  const fingerprint = (secret: string): string =>
    createHmac("sha256", options.key).update(secret).digest("hex").slice(0, FINGERPRINT_LENGTH);
  const text = (value: string, found?: Set<string>): string =>
    replaceSpans(value, scan(value).concat(custom(value)), fingerprint, found);
  function json(value: Json, found?: Set<string>): Json {
    if (typeof value === "string") return text(value, found);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => json(item, found));
    return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, v && json(v, found)]));
  }
  function withhold(contents: string, found?: Set<string>): string {
    text(contents, found);
    return markerFor("file", fingerprint(contents));
  }
  return { text, json, fingerprint, withhold };
}
