import { createRedactor } from "../../src/redact/redactor.ts";

export const key = Buffer.from("a key for tests");
export const redactor = createRedactor({ key });

const MARKER = /REDACTED_[a-z\d_]+?_[\da-f]{12}/g;

/** Text or JSON with each marker shown as `§`. */
export function masked(value) {
  if (typeof value === "string") return value.replace(MARKER, "§");
  return JSON.parse(masked(JSON.stringify(value)));
}

export const plant = (place, secret) => place.replaceAll("§", () => secret);

export function fingerprintsIn(text) {
  const found = new Map();
  redactor.text(text, found);
  return [...found.keys()];
}
