// plugin.js words pi's events as Claude Code's hooks would.
import type { JsonObject } from "../../base/json.ts";
import type { Reading } from "../agent.ts";
import { readClaudeShape, resultIn } from "../shared/claude-shape.ts";
import { endingOf, tokensOf } from "./records.ts";

export function read(payload: JsonObject): Reading {
  const reading = readClaudeShape(payload);
  switch (payload.hook_event_name) {
    case "UserPromptSubmit":
      return { ...reading, takesContext: true };
    case "PostToolUse":
      return { ...reading, ending: endingOf(reading.tool, reading.output, payload.is_error === true) };
    case "PermissionDenied":
      return { ...reading, ...resultIn(payload, undefined, { outcome: "rejected" }) };
    case "PostModelRequest": {
      const tokens = tokensOf(payload.usage);
      return tokens ? { ...reading, kind: "tokens", tokens } : reading;
    }
    default:
      return reading;
  }
}
