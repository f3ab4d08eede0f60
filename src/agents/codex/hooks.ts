import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { asObject, asText, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading } from "../agent.ts";
import { readClaudeShape } from "../shared/claude-shape.ts";
import { objectsIn } from "../shared/lines.ts";
import { endingOfItem } from "./endings.ts";
import { isInjected } from "./prompts.ts";
import { tokensOf } from "./tokens.ts";

/** The record is nearly always the last one, but it holds the command's whole output. */
const TAIL_BYTES = [64 * 1024, 4 * 1024 * 1024];

export function readHook(payload: JsonObject): Reading {
  const reading = readClaudeShape(payload);
  if (reading.kind === "prompt" && isInjected(reading.prompt ?? "")) return { ...reading, kind: "other" };
  // A patch through the shell is announced twice, and only the inner one gets a result.
  const outerCall = asText(payload.parent_tool_use_id);
  if (reading.kind === "call" && outerCall !== undefined)
    return { ...reading, kind: "other", callId: undefined };
  if (reading.kind === "result")
    return { ...reading, callId: outerCall ?? reading.callId, ending: endingOf(reading) };
  const tokens = payload.hook_event_name === "PostModelRequest" ? tokensOf(payload.token_usage) : undefined;
  return tokens === undefined
    ? reading
    : { ...reading, kind: "tokens", tokens, model: asText(payload.model) };
}

function endingOf({ tool, output, ending }: Reading): Ending | undefined {
  if (tool === "Bash") return { outcome: "unknown" };
  return asObject(output).isError === true ? { outcome: "failed" } : ending;
}

/** A command's exit code is not in the payload, but the rollout has it by the time the hook runs. */
export function lookUpEnding(payload: JsonObject, { callId, ending }: Reading): Ending | undefined {
  const rollout = asText(payload.transcript_path);
  if (rollout === undefined || callId === undefined || ending?.outcome !== "unknown") return undefined;
  for (const length of TAIL_BYTES) {
    const tail = readTail(rollout, length);
    const found = endingIn(tail, callId);
    if (found !== undefined || tail.length < length) return found;
  }
  return undefined;
}

function endingIn(tail: Buffer, callId: string): Ending | undefined {
  const lines = tail.toString().split("\n");
  for (const record of objectsIn(lines.filter((line) => line.includes(callId)).join("\n"))) {
    const event = asObject(record.payload);
    if (event.type === "item_completed" && asObject(event.item).id === callId)
      return endingOfItem(asObject(event.item));
    if (event.type === "exec_command_end" && event.call_id === callId) return endingOfItem(event);
  }
  return undefined;
}

/** Empty if the file cannot be read: the ending then stays unknown. */
function readTail(file: string, length: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const { size } = fstatSync(descriptor);
    const tail = Buffer.allocUnsafe(Math.min(size, length));
    return tail.subarray(0, readSync(descriptor, tail, 0, tail.length, size - tail.length));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
