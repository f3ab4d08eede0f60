// Claude Code's hooks report no tokens, but each payload names the transcript that does.
import { asObject, asText, isObject } from "../../base/json.ts";
import type { Spending, TokenSource } from "../agent.ts";
import { objectsIn } from "../shared/lines.ts";
import { tokensOf } from "./tokens.ts";

export const tokenSource: TokenSource = {
  fileOf(payload, { subagent }) {
    const main = asText(payload.transcript_path);
    if (subagent === undefined || !main?.endsWith(".jsonl")) return main;
    return `${main.slice(0, -".jsonl".length)}/subagents/agent-${subagent}.jsonl`;
  },

  spendingIn(text, { session }) {
    const responses = new Map<string, Spending>();
    const lines = text.split("\n").filter((line) => line.includes('"usage"'));
    for (const record of objectsIn(lines.join("\n"))) {
      const { id, usage, model } = asObject(record.message);
      // A forked session's file starts with a copy of the records of the first.
      const isOwn = record.type === "assistant" && (record.sessionId ?? session) === session;
      if (!isOwn || typeof id !== "string" || !isObject(usage) || model === "<synthetic>") continue;
      const time = Date.parse(asText(record.timestamp) ?? "") || undefined;
      responses.set(id, { id, time, tokens: tokensOf(usage, responses.get(id)?.tokens) });
    }
    return [...responses.values()];
  },
};
