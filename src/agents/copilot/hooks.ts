// A hook registered in PascalCase gets snake_case fields. One in camelCase gets camelCase and no event name.
import { asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading } from "../agent.ts";
import { userMessage } from "../shared/replies.ts";
import { successEnding } from "./endings.ts";

export function claims(payload: JsonObject): boolean {
  if (typeof payload.sessionId === "string" || typeof payload.toolName === "string") {
    return typeof payload.timestamp === "number" || payload.toolArgs !== undefined;
  }
  return /[\\/]session-state[\\/]/.test(asText(payload.transcript_path) ?? "");
}

/** Copilot also runs the hooks of these. Unlike theirs, its payloads have a time but no call id or transcript. */
const BORROWED_FROM = [undefined, "claude", "vscode"];

export function resembles(payload: JsonObject, flag: string | undefined): boolean {
  if (!BORROWED_FROM.includes(flag) || typeof payload.timestamp !== "string") return false;
  if (payload.hook_event_name === undefined || payload.tool_use_id !== undefined) return false;
  return payload.transcript_path === undefined || payload.stop_reason !== undefined;
}

/** The first of these fields that a camelCase payload has tells its event. */
const EVENT_BY_FIELD = Object.entries({
  hookName: "Other",
  serverName: "Other",
  transformedPrompt: "Other",
  errorContext: "Other",
  toolResult: "PostToolUse",
  error: "PostToolUseFailure",
  toolName: "PreToolUse",
  response: "SubagentStop",
  stopReason: "Stop",
  agentName: "SubagentStart",
  prompt: "UserPromptSubmit",
  source: "SessionStart",
  reason: "SessionEnd",
});

function eventOf(payload: JsonObject): string | undefined {
  return (
    asText(payload.hook_event_name) ?? EVENT_BY_FIELD.find(([field]) => payload[field] !== undefined)?.[1]
  );
}

function endingOf(tool: string | undefined, result: JsonObject): Ending {
  const type = result.resultType ?? result.result_type;
  if (type === "rejected" || type === "denied") return { outcome: type };
  if (type !== "success") return { outcome: "failed" };
  return successEnding(tool, asText(result.textResultForLlm ?? result.text_result_for_llm) ?? "");
}

function readEvent(payload: JsonObject, isMain: boolean): Reading {
  const tool = asText(payload.tool_name ?? payload.toolName);
  const call = { tool, input: payload.tool_input ?? payload.toolArgs };
  switch (eventOf(payload)) {
    case "SessionStart":
      return { kind: "session-start", takesContext: true };
    case "SubagentStart":
      return { kind: "other", takesContext: true };
    case "SessionEnd":
      return { kind: "session-end" };
    case "UserPromptSubmit":
      return isMain ? userMessage(asText(payload.prompt)) : { kind: "other", prompt: asText(payload.prompt) };
    case "Stop":
      return { kind: isMain ? "turn-end" : "other" };
    case "PreToolUse":
      return { kind: "call", ...call };
    case "PostToolUse": {
      const output = payload.tool_result ?? payload.toolResult;
      return { kind: "result", ...call, output, ending: endingOf(tool, asObject(output)) };
    }
    case "PostToolUseFailure":
      if (tool === undefined) return { kind: "other" };
      return { kind: "result", ...call, output: payload.error, ending: { outcome: "failed" } };
    // `permissionRequest` fires for calls that are already allowed too. This comes only with a real prompt.
    case "Notification":
      return { kind: payload.notification_type === "permission_prompt" ? "permission" : "other" };
    default:
      return { kind: "other" };
  }
}

export function read(payload: JsonObject): Reading {
  const session = asText(payload.session_id ?? payload.sessionId);
  const subagent = asText(payload.agent_id ?? payload.agentId);
  const parent = asText(payload.parent_agent_id ?? payload.parentAgentId);
  return {
    session,
    // A subagent's own events carry its id in place of the session's.
    parentSession: session === subagent ? parent : undefined,
    subagent,
    subagentType: subagent && asText(payload.agent_type ?? payload.agentType),
    cwd: asText(payload.cwd),
    repeats: [payload.toolInput, payload.transformedPrompt],
    ...readEvent(payload, subagent === undefined && payload.agentName === undefined),
  };
}
