import type { Tokens } from "../../event/event.schema.ts";
import { asNumber, isObject, type Json } from "../../event/json.ts";

/** Codex counts cached tokens within `input_tokens`. */
export function tokensOf(usage: Json | undefined): Tokens | undefined {
  if (!isObject(usage)) return undefined;
  const cacheRead = asNumber(usage.cached_input_tokens) ?? 0;
  const cacheWrite = asNumber(usage.cache_write_input_tokens) ?? 0;
  const input = Math.max(0, (asNumber(usage.input_tokens) ?? 0) - cacheRead - cacheWrite);
  return { input, output: asNumber(usage.output_tokens) ?? 0, cacheRead, cacheWrite };
}
