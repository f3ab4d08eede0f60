import type { SupportedAgent } from "../agent.ts";
import { canAsk, claims, read, reply } from "./hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const opencode: SupportedAgent = {
  key: "opencode",
  title: "OpenCode",
  blindSpots: [
    "Files attached to a prompt are read without a hook.",
    "Under opencode run, version 1 exits before it can be sent back.",
    "With --pure, no plugin is loaded.",
  ],
  claims,
  read,
  neutral,
  canAsk,
  reply,
  protectedFiles: {
    "{~,.}/.opencode": ["plugins/hindcast.js"],
    "~/.config/opencode": ["plugins/hindcast.js"],
  },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
