import type { Agent } from "../agent.ts";
import { copilotReply } from "../shared/copilot-reply.ts";
import { claims, read, resembles } from "./hooks.ts";
import { neutral } from "./tools.ts";

export const copilot: Agent = {
  key: "copilot",
  title: "Copilot CLI",
  blindSpots: [
    "Commands that you type after ! run without a hook.",
    "A background command's exit code is not reported.",
    "Tokens and your rejections are only in the transcript: hindcast import adds them.",
  ],
  reportsResults: true,
  claims,
  resembles,
  read,
  neutral,
  canAsk: () => true,
  reply: (response, payload) => copilotReply(response, payload, read(payload).kind === "turn-end"),
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
