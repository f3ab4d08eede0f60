// Several agents copied Claude Code's hook payloads and replies. This is the part that they agree on.

import { asText, type JsonObject } from "../../base/json.ts";
import type { Reading, Reply, Response } from "../agent.ts";
import { jsonReply, reasonOf, SILENCE } from "./replies.ts";

/** It has the fields that all such payloads have, which does not say whose it is. */
export function hasClaudeShape(payload: JsonObject): boolean {
  return typeof payload.hook_event_name === "string" && "transcript_path" in payload;
}

/** A result's `ending` is only what the event's name says: each agent refines it. */
export function readClaudeShape(payload: JsonObject): Reading {
  const where = {
    session: asText(payload.session_id),
    subagent: asText(payload.agent_id),
    cwd: asText(payload.cwd),
  };
  const isMain = where.subagent === undefined;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { ...where, kind: "session-start", takesContext: true };
    case "SubagentStart":
      return { ...where, kind: "other", takesContext: true };
    case "SessionEnd":
      return { ...where, kind: "session-end" };
    case "UserPromptSubmit":
      return { ...where, kind: isMain ? "prompt" : "other", prompt: asText(payload.prompt) };
    case "Stop":
      return { ...where, kind: isMain ? "turn-end" : "other" };
    case "PreToolUse":
      return { ...where, ...callIn(payload), kind: "call" };
    case "PermissionRequest":
      return { ...where, ...callIn(payload), kind: "permission" };
    case "PostToolUse":
      return {
        ...where,
        ...callIn(payload),
        kind: "result",
        output: payload.tool_response,
        ending: { outcome: "ok" },
      };
    case "PostToolUseFailure":
      return {
        ...where,
        ...callIn(payload),
        kind: "result",
        output: payload.error,
        ending: { outcome: "failed" },
      };
    default:
      return { ...where, kind: "other" };
  }
}

export function callIn(payload: JsonObject): Pick<Reading, "callId" | "tool" | "input"> {
  return { callId: asText(payload.tool_use_id), tool: asText(payload.tool_name), input: payload.tool_input };
}

/** Holds no key beyond those that the event takes: Codex ignores a reply that has one. */
export function replyInClaudeShape(response: Response, payload: JsonObject): Reply {
  const body = replyBody(response, asText(payload.hook_event_name) ?? "PreToolUse");
  return body === undefined ? SILENCE : jsonReply(body);
}

function replyBody(response: Response, hookEventName: string): JsonObject | undefined {
  const { answer, context } = response;
  if (answer === "pass") {
    return context ? { hookSpecificOutput: { hookEventName, additionalContext: context } } : undefined;
  }
  const why = reasonOf(response);
  if (hookEventName === "Stop") return { decision: "block", reason: why };
  return { hookSpecificOutput: { hookEventName, permissionDecision: answer, permissionDecisionReason: why } };
}
