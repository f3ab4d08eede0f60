import { asList, asObject, type JsonObject } from "../../base/json.ts";
import type { Tokens } from "../../event/event.schema.ts";
import { sumOfTokens, largerTokens } from "../../event/tokens.ts";
import { countOf } from "../shared/values.ts";

function countsIn(usage: JsonObject): Tokens {
  return {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
  };
}

/**
 * What a response has spent. Every line of a split response repeats its usage, as it stood when the line was
 * written, so `earlier` is not added. The model that it asked for advice is only among its `iterations`.
 */
export function tokensOf(usage: JsonObject, earlier: Tokens | undefined): Tokens {
  let tokens = countsIn(usage);
  for (const iteration of asList(usage.iterations).map(asObject)) {
    if (iteration.type === "advisor_message") tokens = sumOfTokens(tokens, countsIn(iteration));
  }
  return earlier ? largerTokens(tokens, earlier) : tokens;
}
