// Qwen Code's hooks report no tokens, but each payload names the transcript that does.
import type { Tokens } from "../../event/event.schema.ts";
import { asObject, asText, type JsonObject } from "../../base/json.ts";
import type { TokenSource } from "../agent.ts";
import { spendingInLines } from "../shared/spending.ts";
import { countOf, spentWithCache } from "../shared/values.ts";

export function tokensOf(usage: JsonObject): Tokens | undefined {
  // Some providers count thinking apart and some within the reply, but the total has it once.
  const generated = countOf(usage.totalTokenCount) - countOf(usage.promptTokenCount);
  return spentWithCache({
    input: usage.promptTokenCount,
    output: Math.max(generated, countOf(usage.candidatesTokenCount)),
    cacheRead: usage.cachedContentTokenCount,
  });
}

export const tokenSource: TokenSource = {
  fileOf(payload, { subagent }) {
    const main = asText(payload.transcript_path);
    if (subagent === undefined) return main;
    return main?.replace(
      /chats[\\/]([^\\/]+)\.jsonl$/,
      (_, session) => `subagents/${session}/agent-${subagent}.jsonl`,
    );
  },
  spendingIn: (text) =>
    spendingInLines(text, "usageMetadata", ({ uuid, usageMetadata, forkedFrom }) => ({
      id: uuid,
      // A fork's file starts with a copy of the records of the first session.
      tokens: forkedFrom ? undefined : tokensOf(asObject(usageMetadata)),
    })),
};
