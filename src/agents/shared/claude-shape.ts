// Several agents copied Claude Code's hook payloads and replies. This is the part that they agree on.

import { asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading, Reply, Response } from "../agent.ts";
import { jsonReply, reasonOf, sendBackText, SILENCE } from "./replies.ts";

/** It has the fields that all such payloads have, which does not say whose it is. */
export function hasClaudeShape(payload: JsonObject): boolean {
  return typeof payload.hook_event_name === "string" && "transcript_path" in payload;
}

/** A result's `ending` is only what the event's name says: each agent refines it. */
export function readClaudeShape(payload: JsonObject): Reading {
  const subagent = asText(payload.agent_id);
  const where = { session: asText(payload.session_id), subagent, cwd: asText(payload.cwd) };
  return {
    ...where,
    subagentType: subagent && asText(payload.agent_type),
    ...readEvent(payload, subagent === undefined),
  };
}

function readEvent(payload: JsonObject, isMain: boolean): Reading {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { kind: "session-start", takesContext: true };
    case "SubagentStart":
      return { kind: "other", takesContext: true };
    case "SessionEnd":
      return { kind: "session-end" };
    case "UserPromptSubmit":
      return { kind: isMain ? "prompt" : "other", prompt: asText(payload.prompt) };
    case "Stop":
      return { kind: isMain ? "turn-end" : "other" };
    case "PreToolUse":
      return { kind: "call", ...callIn(payload) };
    case "PermissionRequest":
      return { kind: "permission", ...callIn(payload) };
    case "PostToolUse":
      return resultIn(payload, payload.tool_response, { outcome: "ok" });
    case "PostToolUseFailure":
      return resultIn(payload, payload.error, { outcome: "failed" });
    default:
      return { kind: "other" };
  }
}

export function resultIn(payload: JsonObject, output: Json | undefined, ending: Ending): Reading {
  return { kind: "result", ...callIn(payload), output, ending };
}

export function callIn(payload: JsonObject): Pick<Reading, "callId" | "tool" | "input"> {
  return { callId: asText(payload.tool_use_id), tool: asText(payload.tool_name), input: payload.tool_input };
}

/** Holds no key beyond those that the event takes: Codex ignores a reply that has one. */
export function replyInClaudeShape(response: Response, payload: JsonObject): Reply {
  const body = replyBody(response, asText(payload.hook_event_name) ?? "PreToolUse");
  if (response.notice) return jsonReply({ ...body, systemMessage: response.notice });
  return body === undefined ? SILENCE : jsonReply(body);
}

/** For an agent that feeds a send-back to the model as if the person had typed it. */
export function replyMarkingSendBack(response: Response, payload: JsonObject): Reply {
  const isSendBack = payload.hook_event_name === "Stop" && response.answer !== "pass";
  return replyInClaudeShape(isSendBack ? { ...response, reason: sendBackText(response) } : response, payload);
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
