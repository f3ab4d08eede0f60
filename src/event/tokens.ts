import type { Tokens } from "./event.schema.ts";

/** What a token limit counts. What is read back from the cache was counted when it was first sent. */
export function tokensSpent({ input, cacheWrite, output }: Tokens): number {
  return input + cacheWrite + output;
}
