import type { JsonObject } from "../../base/json.ts";
import type { Reading, Reply, Response } from "../agent.ts";

export const SILENCE: Reply = { stdout: "", stderr: "", exitCode: 0 };

export function jsonReply(body: JsonObject): Reply {
  return { stdout: `${JSON.stringify(body)}\n`, stderr: "", exitCode: 0 };
}

/** Some agents void a refusal that gives no reason. */
export function reasonOf(response: Response): string {
  return response.reason || "Refused by hindcast.";
}

/** What hindcast's own plugins act on. */
export function pluginReply(response: Response, isTurnEnd: boolean): Reply {
  const { answer, context } = response;
  if (answer === "pass") return jsonReply({ answer, context });
  return jsonReply({ answer, reason: isTurnEnd ? sendBackText(response) : reasonOf(response) });
}

// Several agents feed a send-back to the model as if the person had typed it. This opening tells them apart.
const SEND_BACK_OPENING = "Sent back by a hook, not by the user.";

export function sendBackText(response: Response): string {
  return `${SEND_BACK_OPENING}\n${reasonOf(response)}`;
}

/** A user message, which starts a turn unless it is a send-back. */
export function userMessage(prompt: string | undefined): Pick<Reading, "kind" | "prompt"> {
  return { kind: prompt?.startsWith(SEND_BACK_OPENING) ? "other" : "prompt", prompt };
}
