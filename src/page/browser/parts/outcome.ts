import { count, number } from "../../../base/wording.ts";
import type { ReplayResult } from "../../../replay/replay.schema.ts";

/** `would have refused 16 calls, in 12 of 36 sessions`. */
export function wouldHave({ refused, sentBack, interruptedSessions, sessions }: ReplayResult): string {
  const deeds = [
    (refused > 0 || sentBack === 0) && `refused ${count(refused, "call")}`,
    sentBack > 0 && `sent the agent back ${count(sentBack, "time")}`,
  ];
  return `would have ${deeds.filter(Boolean).join(" and ")}, in ${number(interruptedSessions)} of ${count(sessions, "session")}`;
}
