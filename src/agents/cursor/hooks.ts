import { asList, asNumber, asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading, Reply, Response } from "../agent.ts";
import { callIn, resultIn } from "../shared/claude-shape.ts";
import { jsonReply, reasonOf, sendBackText, SILENCE, userMessage } from "../shared/replies.ts";
import { decodeArguments } from "../shared/tools.ts";
import { exitedWith, spentWithCache } from "../shared/values.ts";

export function claims(payload: JsonObject): boolean {
  return (
    payload.cursor_version !== undefined ||
    (payload.conversation_id !== undefined && payload.workspace_roots !== undefined)
  );
}

function successEnding(payload: JsonObject): Ending {
  if (payload.tool_name !== "Shell") return { outcome: "ok" };
  const exitCode = asNumber(asObject(decodeArguments(payload.tool_output ?? null)).exitCode);
  return exitCode === undefined ? { outcome: "unknown" } : exitedWith(exitCode);
}

function readStop(payload: JsonObject): Reading {
  const tokens = spentWithCache({
    input: payload.input_tokens,
    output: payload.output_tokens,
    cacheRead: payload.cache_read_tokens,
    cacheWrite: payload.cache_write_tokens,
  });
  const wasCutShort = payload.status === "aborted" || payload.status === "error";
  return { kind: wasCutShort ? "other" : "turn-end", tokens, model: asText(payload.model) };
}

/** Shell, MCP and read calls fire an event of their own as well as `preToolUse`. */
function readToolEvent(payload: JsonObject, channel: string | undefined): Reading {
  switch (channel) {
    case "preToolUse":
      return { kind: "call", ...callIn(payload) };
    case "beforeShellExecution":
      return { kind: "call", channel, tool: "Shell", input: payload.command };
    case "beforeReadFile":
      return { kind: "call", channel, tool: "Read", input: payload.file_path, repeats: [payload.content] };
    case "beforeMCPExecution": {
      const name = ["MCP", asText(payload.mcp_server_name), asText(payload.tool_name)].filter(Boolean);
      return { kind: "call", channel, tool: name.join(":"), input: payload.tool_input };
    }
    case "postToolUse":
      return resultIn(payload, payload.tool_output, successEnding(payload));
    case "postToolUseFailure": {
      const outcome = payload.failure_type === "permission_denied" ? "denied" : "failed";
      return resultIn(payload, payload.error_message, { outcome });
    }
    case "afterShellExecution":
      return { kind: "other", repeats: [payload.output] };
    case "beforeTabFileRead":
    case "afterFileEdit":
    case "afterTabFileEdit":
      return { kind: "other", repeats: [payload.content, payload.edits] };
    default:
      return { kind: "other", output: payload.text, repeats: [payload.result_json] };
  }
}

function readEvent(payload: JsonObject): Reading {
  switch (payload.hook_event_name) {
    case "sessionStart":
      return { kind: "session-start", takesContext: true };
    case "sessionEnd":
      return { kind: "session-end" };
    case "beforeSubmitPrompt":
      return userMessage(asText(payload.prompt));
    case "stop":
      return readStop(payload);
    default:
      return readToolEvent(payload, asText(payload.hook_event_name));
  }
}

export function read(payload: JsonObject): Reading {
  // A user's hook starts in Cursor's own folder, and on Windows a root is spelled `/c:/…`.
  const root = asText(asList(payload.workspace_roots)[0])?.replace(/^\/(?=[a-z]:)/i, "");
  return {
    session: asText(payload.conversation_id) ?? asText(payload.session_id),
    cwd: asText(payload.cwd) ?? root,
    ...readEvent(payload),
  };
}

export function canAsk(payload: JsonObject): boolean {
  return (
    payload.hook_event_name === "beforeShellExecution" || payload.hook_event_name === "beforeMCPExecution"
  );
}

/** No output is the only "no opinion": "allow" skips Cursor's own prompt, and an unknown shape blocks. */
export function reply(response: Response, payload: JsonObject): Reply {
  if (response.answer === "pass") {
    return response.context ? jsonReply({ additional_context: response.context }) : SILENCE;
  }
  if (payload.hook_event_name === "stop") return jsonReply({ followup_message: sendBackText(response) });
  const reason = reasonOf(response);
  return jsonReply({ permission: response.answer, user_message: reason, agent_message: reason });
}
