import type { SupportedAgent } from "../agent.ts";
import { canAsk, claims, read, reply } from "./hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const cursor: SupportedAgent = {
  key: "cursor",
  title: "Cursor",
  blindSpots: [
    "With -p, the CLI reports no prompt and no turn end.",
    "An MCP tool's server is not named, so a rule that names one is undecided.",
    "Tab completions are not tool calls.",
    "Cloud agents do not run the hooks on this machine.",
  ],
  claims,
  read,
  neutral,
  canAsk,
  reply,
  protectedFiles: { "{~,.}/.cursor": ["hooks.json"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
