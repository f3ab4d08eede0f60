import type { SupportedAgent } from "../agent.ts";
import { claims, read, reply } from "./hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const vibe: SupportedAgent = {
  key: "vibe",
  title: "Mistral Vibe",
  blindSpots: [
    "Version 2 reports no prompts, so a turn starts with the first call after the last one ended.",
    "It reports no tokens, and nothing for a call that you reject or a turn that you interrupt.",
  ],
  lacksPromptEvents: true,
  lacksLiveTokens: true,
  claims,
  read,
  neutral,
  canAsk: () => false,
  reply,
  protectedFiles: { "{~,.}/.vibe": ["hooks.toml", "config.toml"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
