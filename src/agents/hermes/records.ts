// What Hermes' hooks and its stored history have in common.
import type { Tokens } from "../../event/event.schema.ts";
import { asNumber, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { decodeArguments } from "../shared/tools.ts";
import { countOf, exitedWith, spent } from "../shared/values.ts";

export function tokensOf(usage: JsonObject): Tokens | undefined {
  return spent({
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_tokens),
    cacheWrite: countOf(usage.cache_write_tokens),
  });
}

/** A tool's result is JSON in a string. */
export function endingOf(tool: string | undefined, result: Json | undefined): Ending {
  const fields = asObject(decodeArguments(result ?? null));
  if (fields.status === "blocked") {
    return { outcome: asText(fields.error)?.startsWith("BLOCKED: User denied") ? "rejected" : "denied" };
  }
  const exitCode = asNumber(fields.exit_code);
  const isInBackground = fields.pid !== undefined;
  if (exitCode !== undefined && !isInBackground) return exitedWith(exitCode);
  if (fields.error || fields.success === false) return { outcome: "failed" };
  return { outcome: tool === "terminal" && isInBackground ? "unknown" : "ok" };
}
