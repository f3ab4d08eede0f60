import type { SupportedAgent } from "../agent.ts";
import { replyMarkingSendBack } from "../shared/claude-shape.ts";
import { claims, read } from "./hooks.ts";
import { tokenSource } from "./spending.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const qwen: SupportedAgent = {
  key: "qwen",
  title: "Qwen Code",
  blindSpots: [
    "Files named with @ in a prompt are read without a hook.",
    "A background command's exit code is not reported.",
  ],
  tokenSource,
  claims,
  read,
  neutral,
  canAsk: () => true,
  reply: replyMarkingSendBack,
  protectedFiles: { "{~,.}/.qwen": ["settings.json"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
