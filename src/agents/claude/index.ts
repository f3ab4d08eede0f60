import { asText, type JsonObject } from "../../base/json.ts";
import type { SupportedAgent } from "../agent.ts";
import { hasClaudeShape, replyInClaudeShape } from "../shared/claude-shape.ts";
import { readHook } from "./hooks.ts";
import { tokenSource } from "./spending.ts";
import { neutralCall } from "./tools.ts";
import { wiring } from "./wiring.ts";

const OWN_TRANSCRIPT = /[\\/]\.claude[\\/]projects[\\/]/;

function claims(payload: JsonObject): boolean {
  if (!hasClaudeShape(payload)) return false;
  // Qwen Code has a `prompt_id` too, with hash signs in it.
  if (asText(payload.prompt_id)?.includes("#")) return false;
  return "prompt_id" in payload || OWN_TRANSCRIPT.test(asText(payload.transcript_path) ?? "");
}

export const claude: SupportedAgent = {
  key: "claude",
  title: "Claude Code",
  blindSpots: [
    "Files that you mention with @ are read without a hook.",
    "Commands that you type after ! run without a hook.",
    "A background command's exit code is not reported.",
  ],
  showsNotices: true,
  tokenSource,
  claims,
  read: readHook,
  neutral: neutralCall,
  canAsk: (payload) => payload.hook_event_name !== "PreSkillShellCommand",
  reply: replyInClaudeShape,
  protectedFiles: { "{~,.}/.claude": ["settings.json", "settings.local.json"], "/etc/claude-code": ["**"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
