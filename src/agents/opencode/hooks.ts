// The plugin forwards each callback as `{hook, input, output, cwd}`.
import { asList, asObject, asText, isObject, type JsonObject } from "../../base/json.ts";
import type { Reading, Reply, Response } from "../agent.ts";
import { pluginReply, userMessage } from "../shared/replies.ts";
import { completedEnding, errorEnding, tokensOf, typedText } from "./records.ts";

/** Version 2 announces a subagent's task before it announces the subagent. */
const SUBAGENT_TASK = "You are a subagent spawned by another session.";

/** The tools of version 2 that are known to pass through its permission check, where a question is put. */
const CHECKED_TOOLS = new Set(["shell", "read", "write", "edit", "grep", "glob", "webfetch", "subagent"]);

export function claims(payload: JsonObject): boolean {
  return typeof payload.hook === "string" && payload.ctx === undefined && payload.sessionId === undefined;
}

function readPart(part: JsonObject): Reading {
  if (part.type === "step-finish") return { kind: "tokens", tokens: tokensOf(part.tokens) };
  const { status, input, error } = asObject(part.state);
  // A call that went well is told by the after hook, which a failed one never reaches.
  if (part.type !== "tool" || status !== "error") return { kind: "other", repeats: [part.state, part.text] };
  const call = { callId: asText(part.callID), tool: asText(part.tool), input };
  return { kind: "result", ...call, output: error, ending: errorEnding(error) };
}

function readBusEvent(type: string | undefined, details: JsonObject): Reading {
  switch (type) {
    case "session.created": {
      const parentSession = asText(asObject(details.info).parentID) ?? asText(details.parentID);
      return parentSession ? { kind: "other", parentSession } : { kind: "session-start" };
    }
    case "session.deleted":
      return { kind: "session-end" };
    case "session.idle":
      return { kind: "turn-end" };
    case "permission.asked":
      return {
        kind: "permission",
        repeats: [details.metadata],
        callId: asText(asObject(details.tool).callID) ?? asText(asObject(details.source).id),
      };
    case "message.part.updated":
      return readPart(asObject(details.part));
    case "session.step.ended":
      return { kind: "tokens", tokens: tokensOf(details.tokens) };
    case "session.tool.failed":
      // Only this event tells of a call that a plugin refused. The after hook tells of the rest.
      return {
        kind: "other",
        alsoEnded: [{ callId: asText(details.id) ?? "", ...errorEnding(details.error) }],
      };
    default:
      return { kind: "other", repeats: [details.content, details.metadata] };
  }
}

function readEvent(event: JsonObject): Reading {
  const details = asObject(event.properties ?? event.data);
  const session = details.sessionID ?? asObject(details.part).sessionID ?? asObject(details.info).id;
  return { session: asText(session), ...readBusEvent(asText(event.type), details) };
}

function readResult(input: JsonObject, output: JsonObject | undefined): Reading {
  if (input.status === "error")
    return { kind: "result", output: input.error, ending: errorEnding(input.error) };
  const result = output ?? asObject(input.result);
  const ending = result.isError ? { outcome: "failed" as const } : completedEnding(asObject(result.metadata));
  if (output) return { kind: "result", output, ending };
  // Version 2 gives what the model is told, and the same again as data.
  return { kind: "result", output: result.content, repeats: [result.output, result.metadata], ending };
}

function readCallback(payload: JsonObject, input: JsonObject): Reading {
  const output = isObject(payload.output) ? payload.output : undefined;
  const call = {
    callId: asText(input.callID) ?? asText(input.id),
    tool: asText(input.tool),
    input: input.input ?? input.args ?? output?.args,
  };
  switch (payload.hook) {
    case "tool.execute.before":
      return { kind: "call", ...call };
    case "tool.execute.after":
      return { ...call, ...readResult(input, output) };
    case "chat.message": {
      const typed = typedText(output?.parts);
      // OpenCode's own parts hold the contents of attached files.
      const repeats = asList(output?.parts).filter((part) => asObject(part).synthetic);
      return { ...(typed ? userMessage(typed) : { kind: "other" }), repeats, takesContext: true };
    }
    case "session.prompt": {
      const typed = asText(asObject(input.prompt).text);
      const message = typed?.startsWith(SUBAGENT_TASK)
        ? { kind: "other" as const, prompt: typed }
        : userMessage(typed);
      return { ...message, takesContext: true };
    }
    case "session.experimental.idle":
      return { kind: "turn-end" };
    case "dispose":
    case "cleanup":
      return { kind: "session-end" };
    case "event":
      return readEvent(asObject(input.event));
    default:
      // The plugin forwards no other callback. Some hold the environment or the provider's key.
      return { kind: "other", repeats: [payload.input, payload.output] };
  }
}

export function read(payload: JsonObject): Reading {
  const input = asObject(payload.input);
  return { session: asText(input.sessionID), cwd: asText(payload.cwd), ...readCallback(payload, input) };
}

export function canAsk(payload: JsonObject): boolean {
  const { id, tool } = asObject(payload.input);
  const isVersion2 = id !== undefined;
  return isVersion2 && CHECKED_TOOLS.has(asText(tool) ?? "");
}

export function reply(response: Response, payload: JsonObject): Reply {
  return pluginReply(response, read(payload).kind === "turn-end");
}
