export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json | undefined };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// Agents add, drop and retype fields between versions, so a field of the wrong type reads as absent.

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: unknown): readonly Json[] {
  return Array.isArray(value) ? value : [];
}

/** An empty string reads as absent. */
export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/**
 * The value with what `change` chose to replace replaced; the very same value if that was nothing.
 * `change` sees a value before its parts, and returns undefined to be shown those.
 */
export function rewrite(value: Json, change: (value: Json, key: string) => Json | undefined, key = ""): Json {
  const changed = change(value, key);
  if (changed !== undefined) return changed;
  if (typeof value !== "object" || value === null) return value;
  if (!isObject(value)) {
    const items = value.map((item) => rewrite(item, change, key));
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  let copy: Record<string, Json | undefined> | undefined;
  for (const name in value) {
    const child = value[name];
    const rewritten = child === undefined ? child : rewrite(child, change, name);
    if (rewritten !== child) (copy ??= { ...value })[name] = rewritten;
  }
  return copy ?? value;
}

/** Every string value within `value`, in document order. */
export function stringsIn(value: Json | undefined, found: string[] = []): string[] {
  if (typeof value === "string") found.push(value);
  else if (typeof value === "object" && value !== null) {
    for (const child of Object.values(value)) stringsIn(child, found);
  }
  return found;
}

export function valueAt(value: unknown, path: readonly (string | number)[]): Json | undefined {
  return path.reduce((parent, key) => (parent as JsonObject | undefined)?.[key], value) as Json | undefined;
}
