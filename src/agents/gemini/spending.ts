// The hooks that `connect` installs report no tokens, but each payload names the chat's file, which does.
import type { Tokens } from "../../event/event.schema.ts";
import { asObject, asText, type JsonObject } from "../../base/json.ts";
import type { TokenSource } from "../agent.ts";
import { spendingInLines } from "../shared/spending.ts";
import { countOf, spentWithCache } from "../shared/values.ts";

export function tokensOf(counts: JsonObject): Tokens | undefined {
  return spentWithCache({
    input: countOf(counts.input) + countOf(counts.tool),
    output: countOf(counts.output) + countOf(counts.thoughts),
    cacheRead: counts.cached,
  });
}

export const tokenSource: TokenSource = {
  fileOf: (payload) => asText(payload.transcript_path),
  spendingIn: (text) =>
    spendingInLines(text, "tokens", ({ id, tokens }) => ({ id, tokens: tokensOf(asObject(tokens)) })),
};
