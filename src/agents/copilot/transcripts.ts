import { readCopilotEvents, writerOf } from "../shared/copilot-events.ts";
import type { Transcripts } from "../transcripts.ts";
import { successEnding } from "./endings.ts";

export const transcripts: Transcripts = {
  locations(env, home) {
    const sessions = `${env.COPILOT_HOME || `${home}/.copilot`}/session-state`;
    return [`${sessions}/*/events.jsonl`, `${sessions}/*.jsonl`];
  },
  recognises: (_file, head) => writerOf(head) === "copilot",
  read: (file, skipped) => readCopilotEvents(file, skipped, successEnding),
};
