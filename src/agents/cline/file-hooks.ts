// Scripts in Cline's hook folders. The CLI names events in snake_case, the editor extension in PascalCase.
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Reading, Reply, Response } from "../agent.ts";
import { jsonReply, reasonOf } from "../shared/replies.ts";
import { endingOf, readUserMessage } from "./records.ts";

function callIn(cli: JsonObject, extension: JsonObject): Pick<Reading, "callId" | "tool" | "input"> {
  return {
    callId: asText(cli.id),
    tool: asText(cli.name) ?? asText(extension.toolName),
    input: cli.input ?? extension.parameters,
  };
}

function readResult(cli: JsonObject, extension: JsonObject): Reading {
  const output = cli.output ?? extension.result;
  const ending = endingOf(output, Boolean(cli.error) || extension.success === false);
  return { kind: "result", ...callIn(cli, extension), output, ending };
}

function readEvent(payload: JsonObject, isMain: boolean): Reading {
  const { prompt } = asObject(payload.userPromptSubmit);
  switch (payload.hookName) {
    case "agent_start":
    case "agent_resume":
    case "TaskStart":
    case "TaskResume":
      return { kind: isMain ? "session-start" : "other" };
    case "prompt_submit":
      return isMain ? readUserMessage(prompt) : { kind: "other" };
    case "UserPromptSubmit":
      return { kind: "prompt", prompt: asText(prompt), takesContext: true };
    case "tool_call":
    case "PreToolUse":
      return { kind: "call", ...callIn(asObject(payload.tool_call), asObject(payload.preToolUse)) };
    case "tool_result":
    case "PostToolUse":
      return readResult(asObject(payload.tool_result), asObject(payload.postToolUse));
    case "agent_end":
    case "TaskComplete":
      return { kind: isMain ? "turn-end" : "other", isFinal: true };
    case "session_shutdown":
      return { kind: "session-end" };
    default:
      return { kind: "other" };
  }
}

export function readFileHook(payload: JsonObject): Reading {
  const subagent = payload.parent_agent_id ? asText(payload.agent_id) : undefined;
  return {
    session: asText(asObject(payload.sessionContext).rootSessionId) ?? asText(payload.taskId),
    subagent,
    cwd: asText(asList(payload.workspaceRoots)[0]),
    // The CLI tells of a call twice, once as the extension would.
    repeats: [payload.tool_call && payload.preToolUse, payload.tool_result && payload.postToolUse],
    ...readEvent(payload, subagent === undefined),
  };
}

/** A file hook's only way to refuse a call is to end the whole run. */
export function replyToFileHook(response: Response, payload: JsonObject): Reply {
  const refuses = response.answer !== "pass" && readFileHook(payload).kind === "call";
  return jsonReply(
    refuses ? { cancel: true, errorMessage: reasonOf(response) } : { contextModification: response.context },
  );
}
