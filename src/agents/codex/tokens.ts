import type { Tokens } from "../../event/event.schema.ts";
import { asObject, type Json } from "../../base/json.ts";
import { spentWithCache } from "../shared/values.ts";

export function tokensOf(usage: Json | undefined): Tokens | undefined {
  const counts = asObject(usage);
  return spentWithCache({
    input: counts.input_tokens,
    output: counts.output_tokens,
    cacheRead: counts.cached_input_tokens,
    cacheWrite: counts.cache_write_input_tokens,
  });
}
