import type { SupportedAgent } from "../agent.ts";
import { pluginReply } from "../shared/replies.ts";
import { read } from "./hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

export const pi: SupportedAgent = {
  key: "pi",
  title: "pi",
  blindSpots: [
    "Commands that you type after ! and files that you attach with @ pass no hook.",
    "With --no-extensions, no extension is loaded.",
  ],
  claims: (payload) => payload.harness === "pi",
  read,
  neutral,
  // pi has no permission prompt. The extension puts the question itself, where there is a person to answer.
  canAsk: (payload) => payload.has_ui === true,
  reply: (response, payload) => pluginReply(response, payload.hook_event_name === "Stop"),
  protectedFiles: {
    "~/.pi/agent": ["extensions/hindcast.js", "settings.json"],
    "./.pi": ["extensions/hindcast.js", "settings.json"],
  },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
