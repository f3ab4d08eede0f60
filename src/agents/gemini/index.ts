import type { SupportedAgent } from "../agent.ts";
import { claims, read, reply } from "./hooks.ts";
import { tokenSource } from "./spending.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const gemini: SupportedAgent = {
  key: "gemini",
  title: "Gemini CLI",
  blindSpots: [
    "Files named with @ in a prompt are read without a hook.",
    "A subagent's calls look like the main agent's.",
    "No hook runs in a folder that Gemini CLI does not trust.",
  ],
  showsNotices: true,
  tokenSource,
  claims,
  read,
  neutral,
  // Its "ask" hangs a headless run, and turns a policy's refusal into a question.
  canAsk: () => false,
  reply,
  protectedFiles: { "{~,.}/.gemini": ["settings.json"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
