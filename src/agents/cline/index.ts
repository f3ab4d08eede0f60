import { isObject, type JsonObject } from "../../event/json.ts";
import type { Agent } from "../agent.ts";
import { pluginReply } from "../shared/replies.ts";
import { readFileHook, replyToFileHook } from "./file-hooks.ts";
import { readPluginHook } from "./plugin-hooks.ts";
import { neutral } from "./tools.ts";

function isFromPlugin(payload: JsonObject): boolean {
  return typeof payload.hook === "string";
}

function claims(payload: JsonObject): boolean {
  if (isFromPlugin(payload)) return isObject(payload.ctx) || payload.sessionId !== undefined;
  return typeof payload.hookName === "string" && payload.taskId !== undefined;
}

export const cline: Agent = {
  key: "cline",
  title: "Cline",
  blindSpots: [
    "It cannot be sent back at a turn's end.",
    "A web search that the model's provider runs fires no hook.",
    "A call runs if the hook takes more than 3 seconds.",
  ],
  reportsResults: true,
  claims,
  read: (payload) => (isFromPlugin(payload) ? readPluginHook(payload) : readFileHook(payload)),
  neutral,
  canAsk: isFromPlugin,
  reply: (response, payload) =>
    isFromPlugin(payload) ? pluginReply(response, false) : replyToFileHook(response, payload),
  wiring: async () => (await import("./wiring.ts")).wiring,
};
