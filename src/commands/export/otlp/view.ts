import { count } from "../../../base/wording.ts";
import { paragraph } from "../../../view/text.ts";
import type { SentTraces } from "./result.schema.ts";

export function tracesView({ endpoint, sessions, spans, calls, waiting }: SentTraces): string {
  const sent = `Sent ${count(calls, "call")} of ${count(sessions, "session")} to ${endpoint}, as ${count(spans, "span")}.`;
  const rest =
    waiting > 0 ? ` ${count(waiting, "call is", "calls are")} still running, for a later run to send.` : "";
  return paragraph((spans > 0 ? sent : `There is nothing new for ${endpoint}.`) + rest);
}
