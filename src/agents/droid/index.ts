import type { SupportedAgent } from "../agent.ts";
import { replyMarkingSendBack } from "../shared/claude-shape.ts";
import { claims, read } from "./hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const droid: SupportedAgent = {
  key: "droid",
  title: "Factory Droid",
  blindSpots: [
    "A call that fails reports no result, and droid exec reports no prompt: hindcast import adds them.",
    "A subagent is a session of its own.",
    "Tokens are only in its history, as a total: hindcast import adds them.",
  ],
  lacksLiveTokens: true,
  claims,
  read,
  neutral,
  // Under `droid exec` it takes a question for a yes.
  canAsk: () => false,
  reply: replyMarkingSendBack,
  protectedFiles: { "{~,.}/.factory": ["settings.json", "settings.local.json", "hooks.json"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
