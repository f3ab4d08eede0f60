import type { Agent } from "../agent.ts";
import { canAsk, claims, read, reply } from "./hooks.ts";
import { neutral } from "./tools.ts";

export const opencode: Agent = {
  key: "opencode",
  title: "OpenCode",
  blindSpots: [
    "Files attached to a prompt are read without a hook.",
    "Under opencode run, version 1 exits before it can be sent back.",
    "With --pure, no plugin is loaded.",
  ],
  reportsResults: true,
  claims,
  read,
  neutral,
  canAsk,
  reply,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
