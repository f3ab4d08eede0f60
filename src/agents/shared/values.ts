import type { Tokens } from "../../event/event.schema.ts";
import { totalOf } from "../../event/tokens.ts";
import { asList, asNumber, asObject, asText, type Json } from "../../base/json.ts";
import type { Ending } from "../agent.ts";

/** The text of a message that is a string or a list of parts. */
export function textOf(content: Json | undefined): string {
  if (typeof content === "string") return content;
  return asList(content)
    .flatMap((part) => asText(part) ?? asText(asObject(part).text) ?? [])
    .join("\n");
}

export function exitedWith(exitCode: number): Ending {
  return { outcome: exitCode === 0 ? "ok" : "failed", exitCode };
}

export function countOf(value: unknown): number {
  return Math.max(0, Math.round(asNumber(value) ?? 0));
}

/** Undefined where nothing was spent. */
export function spent(tokens: Tokens): Tokens | undefined {
  return totalOf(tokens) > 0 ? tokens : undefined;
}

/** For agents whose count of input tokens includes those of the cache. */
export function spentWithCache(counts: Partial<Record<keyof Tokens, unknown>>): Tokens | undefined {
  const cacheRead = countOf(counts.cacheRead);
  const cacheWrite = countOf(counts.cacheWrite);
  const input = countOf(countOf(counts.input) - cacheRead - cacheWrite);
  return spent({ input, output: countOf(counts.output), cacheRead, cacheWrite });
}
