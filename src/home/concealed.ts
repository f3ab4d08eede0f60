// A folder's name may hold a secret too. The records of projects and sessions then keep a marker in its place.
import { MARKER_PREFIX } from "../event/markers.ts";
import { createRedactor } from "../redact/redactor.ts";
import type { Home } from "./home.ts";

export function concealed(home: Home, text: string): string {
  return createRedactor({ key: home.keyOrStandIn(true) }).text(text);
}

/** The folder that a stored path stands for, where `inside` lies in it. Otherwise the stored path. */
export function revealed(stored: string, inside: string): string {
  if (!stored.includes(MARKER_PREFIX)) return stored;
  const storedNames = stored.split("/");
  const names = inside.split("/", storedNames.length);
  const fits = (name: string, index: number): boolean =>
    index < names.length && (name === names[index] || name.includes(MARKER_PREFIX));
  return storedNames.every(fits) ? names.join("/") : stored;
}
