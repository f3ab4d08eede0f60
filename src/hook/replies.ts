import type { Reply } from "../agents/agent.ts";
import { jsonReply } from "../agents/shared/replies.ts";
import type { Handled } from "./hook.ts";
import type { ServedAnswer } from "./serve.schema.ts";

/** In the agent's own shape. A question that the agent cannot put goes out as a refusal. */
export function hookReply({ agent, payload, ruling, context, notice }: Handled): Reply {
  const answer = ruling?.blocked ? "deny" : (ruling?.answer ?? "pass");
  return agent.reply({ answer, reason: ruling?.reason, context, notice }, payload);
}

export function servedAnswer({ seq, ruling, context, notice, error }: Handled): ServedAnswer {
  return {
    seq: seq ?? null,
    answer: ruling?.answer ?? "pass",
    fired: ruling?.fired ?? [],
    reason: ruling?.reason,
    context,
    notice,
    error,
  };
}

/** The reply to `--probe`, which proves that the program starts and that SQLite loads, and stores nothing. */
export const PROBE_REPLY = jsonReply({ hindcast: BUILD_VERSION });
