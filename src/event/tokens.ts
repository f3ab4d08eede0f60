import type { Tokens } from "./event.schema.ts";

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export function totalOf({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}

/** What a token limit counts. What is read back from the cache was counted when it was first sent. */
export function tokensSpent({ input, cacheWrite, output }: Tokens): number {
  return input + cacheWrite + output;
}

function combined(one: Tokens, other: Tokens, combine: (one: number, other: number) => number): Tokens {
  return {
    input: combine(one.input, other.input),
    output: combine(one.output, other.output),
    cacheRead: combine(one.cacheRead, other.cacheRead),
    cacheWrite: combine(one.cacheWrite, other.cacheWrite),
  };
}

export function sumOfTokens(one: Tokens, other: Tokens): Tokens {
  return combined(one, other, (a, b) => a + b);
}

export function largerTokens(one: Tokens, other: Tokens): Tokens {
  return combined(one, other, Math.max);
}

/** By how much running totals have grown since `earlier`. Undefined if none has. */
export function growthOf(totals: Tokens, earlier: Tokens): Tokens | undefined {
  const growth = combined(totals, earlier, (now, before) => Math.max(now - before, 0));
  return totalOf(growth) > 0 ? growth : undefined;
}
