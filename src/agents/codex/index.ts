import { asText, type JsonObject } from "../../base/json.ts";
import type { SupportedAgent } from "../agent.ts";
import { hasClaudeShape, replyInClaudeShape } from "../shared/claude-shape.ts";
import { lookUpEnding, readHook } from "./hooks.ts";
import { neutralCall } from "./tools.ts";
import { wiring } from "./wiring.ts";

const OWN_TRANSCRIPT = /[\\/]rollout-[^\\/]*\.jsonl$/;

function claims(payload: JsonObject): boolean {
  if (!hasClaudeShape(payload) || "prompt_id" in payload) return false;
  return (
    ("turn_id" in payload && "model" in payload) || OWN_TRANSCRIPT.test(asText(payload.transcript_path) ?? "")
  );
}

export const codex: SupportedAgent = {
  key: "codex",
  title: "Codex",
  blindSpots: [
    "Text typed into a running command (write_stdin) fires no hook.",
    "Hosted web search fires no hook.",
    "A failed patch, a failed MCP call and a rejection report no result: hindcast import adds them.",
    "Commands that you type after ! run without a hook.",
  ],
  showsNotices: true,
  claims,
  read: readHook,
  lookUpEnding,
  neutral: neutralCall,
  // Codex takes a question for a broken hook and runs the call.
  canAsk: () => false,
  reply: replyInClaudeShape,
  protectedFiles: { "{~,.}/.codex": ["hooks.json", "config.toml"], "/etc/codex": ["**"] },
  wiring,
  transcripts: async () => (await import("./transcripts.ts")).transcripts,
};
