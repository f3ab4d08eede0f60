import { asText, type JsonObject } from "../../base/json.ts";
import type { Agent } from "../agent.ts";
import { hasClaudeShape, replyInClaudeShape } from "../shared/claude-shape.ts";
import { readHook } from "./hooks.ts";
import { neutralCall } from "./tools.ts";

const OWN_TRANSCRIPT = /[\\/]\.claude[\\/]projects[\\/]/;

function claims(payload: JsonObject): boolean {
  if (!hasClaudeShape(payload)) return false;
  return "prompt_id" in payload || OWN_TRANSCRIPT.test(asText(payload.transcript_path) ?? "");
}

export const claude: Agent = {
  key: "claude",
  title: "Claude Code",
  blindSpots: [
    "Files that you mention with @ are read without a hook.",
    "Commands that you type after ! run without a hook.",
    "A background command's exit code is not reported.",
    "Tokens are only in the transcript: hindcast import adds them.",
  ],
  reportsResults: true,
  claims,
  read: readHook,
  neutral: neutralCall,
  canAsk: (payload) => payload.hook_event_name !== "PreSkillShellCommand",
  reply: replyInClaudeShape,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
