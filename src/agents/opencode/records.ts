// What OpenCode's plugin events and its stored history have in common, in versions 1 and 2.
import type { Tokens } from "../../event/event.schema.ts";
import { asList, asNumber, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { countOf, exitedWith, spent, textOf } from "../shared/values.ts";

export function tokensOf(counts: Json | undefined): Tokens | undefined {
  const { input, output, reasoning, cache } = asObject(counts);
  return spent({
    input: countOf(input),
    output: countOf(output) + countOf(reasoning),
    cacheRead: countOf(asObject(cache).read),
    cacheWrite: countOf(asObject(cache).write),
  });
}

/** Parts marked `synthetic` are OpenCode's own additions, such as the contents of an attached file. */
export function typedText(parts: Json | undefined): string | undefined {
  const typed = asList(parts)
    .map(asObject)
    .filter((part) => part.type === "text" && !part.synthetic);
  return asText(textOf(typed));
}

/** A failing command counts as completed. A killed one has a null exit code. */
export function completedEnding(metadata: JsonObject): Ending {
  const exitCode = asNumber(metadata.exit);
  if (exitCode !== undefined) return exitedWith(exitCode);
  if (metadata.exit === null || metadata.timeout === true) return { outcome: "failed" };
  return { outcome: metadata.status === "running" ? "unknown" : "ok" };
}

const REJECTED =
  /^(?:Error: )?The user rejected permission to use this specific tool call(?: with the following feedback: )?/;
const DENIED = /^(?:Error: )?The user has specified a rule which prevents you/;
const NOBODY_TO_ASK = "This non-interactive run cannot ask";

function rejection(feedback: string | undefined): Ending {
  return feedback?.startsWith(NOBODY_TO_ASK) ? { outcome: "denied" } : { outcome: "rejected", feedback };
}

/** Version 1 gives an error as text. Version 2 gives an object, with its cause inside in a hook. */
export function errorEnding(error: Json | undefined): Ending {
  const { type, message, error: cause } = asObject(error);
  const { _tag: tag, feedback } = asObject(cause);
  const text = asText(error) ?? asText(message) ?? "";
  const opening = REJECTED.exec(text)?.[0];
  if (opening) return rejection(opening.endsWith(": ") ? text.slice(opening.length) : undefined);
  if (text === "The user declined this tool call") return { outcome: "rejected" };
  if (tag === "Permission.CorrectedError" || tag === "Permission.DeclinedError")
    return rejection(asText(feedback));
  if (tag === "Permission.BlockedError" || type === "permission.rejected" || DENIED.test(text)) {
    return { outcome: "denied" };
  }
  return { outcome: "failed" };
}
