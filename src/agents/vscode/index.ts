// VS Code's Local harness. Its Copilot harness is Copilot CLI's, and is recorded as that agent.
import { asText, type JsonObject } from "../../base/json.ts";
import type { SupportedAgent, Reading } from "../agent.ts";
import { readClaudeShape } from "../shared/claude-shape.ts";
import { copilotReply } from "../shared/copilot-reply.ts";
import { userMessage } from "../shared/replies.ts";
import { finishedEnding, neutral, TOOLS } from "./tools.ts";
import { wiring } from "./wiring.ts";

/** Hooks get call ids with this added. The transcript has them without. */
const ID_SUFFIX = /__vscode-\d+$/;

function claims(payload: JsonObject): boolean {
  if (ID_SUFFIX.test(asText(payload.tool_use_id) ?? "")) return true;
  if (typeof payload.timestamp !== "string" || !/^[A-Z]/.test(asText(payload.hook_event_name) ?? ""))
    return false;
  if (payload.hook_event_name === "PreToolUse" && Object.hasOwn(TOOLS, asText(payload.tool_name) ?? ""))
    return true;
  return /[\\/]transcripts[\\/][^\\/]+$/.test(asText(payload.transcript_path) ?? "");
}

function read(payload: JsonObject): Reading {
  const shaped = readClaudeShape(payload);
  const reading = { ...shaped, callId: shaped.callId?.replace(ID_SUFFIX, "") };
  if (reading.kind === "prompt") return { ...reading, ...userMessage(reading.prompt) };
  if (reading.kind !== "result") return reading;
  return { ...reading, ending: finishedEnding(reading.tool, asText(reading.output) ?? "") };
}

export const vscode: SupportedAgent = {
  key: "vscode",
  title: "Copilot in VS Code",
  blindSpots: [
    "It reports no tokens, no session end and no failed tool.",
    "A command's exit code is known only where the terminal reports it.",
    "Tasks, notebook cells and editor commands run code that a hook cannot see.",
  ],
  lacksLiveTokens: true,
  claims,
  read,
  neutral,
  canAsk: () => true,
  reply: (response, payload) => copilotReply(response, payload, payload.hook_event_name === "Stop"),
  // Its hooks are in Copilot CLI's files.
  protectedFiles: {},
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
