import { isObject, type JsonObject } from "../../base/json.ts";
import type { SupportedAgent } from "../agent.ts";
import { pluginReply } from "../shared/replies.ts";
import { readFileHook, replyToFileHook } from "./file-hooks.ts";
import { readPluginHook } from "./plugin-hooks.ts";
import { neutral } from "./tools.ts";
import { wiring } from "./wiring.ts";

function isFromPlugin(payload: JsonObject): boolean {
  // An empty payload stands for one that could not be read, and the plugin is what `connect` installs.
  return payload.hookName === undefined;
}

function claims(payload: JsonObject): boolean {
  if (typeof payload.hook === "string") return isObject(payload.ctx) || payload.sessionId !== undefined;
  return typeof payload.hookName === "string" && payload.taskId !== undefined;
}

export const cline: SupportedAgent = {
  key: "cline",
  title: "Cline",
  blindSpots: [
    "It cannot be sent back at a turn's end.",
    "A web search that the model's provider runs fires no hook.",
    "A call runs if the hook takes more than 3 seconds.",
  ],
  claims,
  read: (payload) => (isFromPlugin(payload) ? readPluginHook(payload) : readFileHook(payload)),
  neutral,
  canAsk: isFromPlugin,
  reply: (response, payload) =>
    isFromPlugin(payload) ? pluginReply(response, false) : replyToFileHook(response, payload),
  protectedFiles: {
    "~/.cline": ["plugins/hindcast.js", "data/settings/global-settings.json"],
    "./.cline": ["plugins/hindcast.js"],
  },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
