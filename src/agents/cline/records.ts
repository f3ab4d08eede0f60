// What Cline's hooks and its stored history have in common.
import type { Tokens } from "../../event/event.schema.ts";
import { asObject, asText, type Json } from "../../base/json.ts";
import type { Ending, Reading } from "../agent.ts";
import { spentWithCache, textOf } from "../shared/values.ts";

export function tokensOf(metrics: Json | undefined): Tokens | undefined {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = asObject(metrics);
  return spentWithCache({
    input: inputTokens,
    output: outputTokens,
    cacheRead: cacheReadTokens,
    cacheWrite: cacheWriteTokens,
  });
}

/** Cline wraps what the person typed, which tells it from its own reminders and from a subagent's task. */
export function readUserMessage(content: Json | undefined): Pick<Reading, "kind" | "prompt"> {
  const text = textOf(content);
  const opening = /<user_(?:input|command)\b[^<>]*>/.exec(text);
  if (!opening) return { kind: "other" };
  const end = text.lastIndexOf("</user_");
  return { kind: "prompt", prompt: text.slice(opening.index + opening[0].length, end < 0 ? undefined : end) };
}

const REJECTED = /\b(?:denied|rejected) by (?:the )?user\b|\buser (?:denied|rejected)\b/i;
const DENIED = /\brequires approval\b|\bdisabled by policy\b/;

/** One call may hold several commands or files, each with its own `success`. */
export function endingOf(output: Json | undefined, isError: boolean): Ending {
  const parts = (Array.isArray(output) ? output : [output]).map(asObject);
  const failure = parts.find((part) => part.success === false || part.isError === true);
  if (failure) {
    const exitCode = /^Command exited with code (\d+)/.exec(asText(failure.error) ?? "")?.[1];
    return { outcome: "failed", exitCode: exitCode === undefined ? undefined : Number(exitCode) };
  }
  if (!isError) return { outcome: "ok" };
  const error = asText(parts[0]?.error) ?? asText(output) ?? "";
  if (REJECTED.test(error)) return { outcome: "rejected" };
  return { outcome: DENIED.test(error) ? "denied" : "failed" };
}
