import type { Agent, Reading } from "../agents/agent.ts";
import { generic } from "../agents/generic.ts";
import { agentByKey } from "../agents/list.ts";
import type { Entry } from "../agents/transcripts.ts";
import type { EventDraft } from "../event/event.schema.ts";
import { asText, type JsonObject } from "../base/json.ts";

/** The parts of a reading that a payload holds. The rest is in the event's own fields. */
export type Contents = Pick<
  Reading,
  "tool" | "input" | "output" | "prompt" | "repeats" | "subagentType" | "model"
>;

/** Marks the payloads of a lean export. They are laid out as imported ones are, whatever their source. */
export const LEAN_KEY = "hindcast_lean";

/** Transcripts scatter one call over several records, so an imported payload gathers the agent's own values. */
export function importedPayloadOf({
  tool,
  input,
  output,
  prompt,
  permissionMode,
  subagentType,
  model,
}: Entry): JsonObject {
  return {
    tool_name: tool,
    tool_input: input,
    tool_response: output,
    prompt,
    permission_mode: permissionMode,
    agent_type: input === undefined ? undefined : subagentType,
    model,
  };
}

export function readImportedPayload(payload: JsonObject): Contents {
  return {
    tool: asText(payload.tool_name),
    input: payload.tool_input,
    output: payload.tool_response,
    prompt: asText(payload.prompt),
    subagentType: asText(payload.agent_type),
    model: asText(payload.model),
  };
}

/** An export may come from a release that knows more agents than this one. */
export function agentOf(event: Pick<EventDraft, "agent">): Agent {
  return agentByKey(event.agent) ?? generic;
}

const readings = new WeakMap<JsonObject, Reading>();

/** The adapter reads a payload once. One that redaction or clipping has changed is another payload. */
export function readingOf(agent: Agent, payload: JsonObject): Reading {
  const reading = readings.get(payload) ?? agent.read(payload);
  readings.set(payload, reading);
  return reading;
}

/** What a stored payload holds, as today's adapter reads it. Empty once erased. */
export function contentsOf(event: Pick<EventDraft, "agent" | "source" | "payload">): Contents {
  if (!event.payload) return {};
  return event.source === "imported" || event.payload[LEAN_KEY] === true
    ? readImportedPayload(event.payload)
    : readingOf(agentOf(event), event.payload);
}
