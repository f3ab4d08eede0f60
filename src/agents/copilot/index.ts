import type { SupportedAgent } from "../agent.ts";
import { copilotReply } from "../shared/copilot-reply.ts";
import { claims, read, resembles } from "./hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const copilot: SupportedAgent = {
  key: "copilot",
  title: "Copilot CLI",
  blindSpots: [
    "Commands that you type after ! run without a hook.",
    "A background command's exit code is not reported.",
    "Tokens and your rejections are only in the transcript: hindcast import adds them.",
  ],
  lacksLiveTokens: true,
  claims,
  resembles,
  read,
  neutral,
  canAsk: () => true,
  reply: (response, payload) => copilotReply(response, payload, read(payload).kind === "turn-end"),
  protectedFiles: {
    "~/.copilot": ["hooks/hindcast.json", "settings.json"],
    "./.github": ["hooks/hindcast.json", "copilot/settings.json", "copilot/settings.local.json"],
  },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
