import type { SupportedAgent } from "../agent.ts";
import { claims, read, reply } from "./hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const hermes: SupportedAgent = {
  key: "hermes",
  title: "Hermes",
  blindSpots: [
    "It can be sent back only from a turn that edited files.",
    "Python that execute_code runs can act without a hook.",
    "A hook gets the folder that Hermes started in, not the one that its shell is in.",
  ],
  claims,
  read,
  neutral,
  // Versions that lack the "approve" reply ignore it and run the call.
  canAsk: () => false,
  reply,
  protectedFiles: { "~/.hermes": ["config.yaml", "shell-hooks-allowlist.json"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
