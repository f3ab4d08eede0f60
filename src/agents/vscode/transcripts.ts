import { readCopilotEvents, writerOf } from "../shared/copilot-events.ts";
import type { Transcripts } from "../transcripts.ts";
import { finishedEnding } from "./tools.ts";

const IN_USER_FOLDER = "User/workspaceStorage/*/[Gg]it[Hh]ub.copilot-chat/transcripts/*.jsonl";

export const transcripts: Transcripts = {
  locations: (env, home) => [
    `${env.XDG_CONFIG_HOME || `${home}/.config`}/Code*/${IN_USER_FOLDER}`,
    `${home}/Library/Application Support/Code*/${IN_USER_FOLDER}`,
    `${home}/.vscode-server*/data/${IN_USER_FOLDER}`,
  ],
  recognises: (_file, head) => writerOf(head) === "vscode",
  read: (file, skipped) => readCopilotEvents(file, skipped, finishedEnding),
};
