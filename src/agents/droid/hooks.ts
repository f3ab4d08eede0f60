import { asText, type JsonObject } from "../../base/json.ts";
import type { Ending, Reading } from "../agent.ts";
import { hasClaudeShape, readClaudeShape } from "../shared/claude-shape.ts";
import { userMessage } from "../shared/replies.ts";
import { exitedWith, textOf } from "../shared/values.ts";

export function claims(payload: JsonObject): boolean {
  return (
    hasClaudeShape(payload) && /[\\/]\.factory[\\/]sessions[\\/]/.test(asText(payload.transcript_path) ?? "")
  );
}

/** A command's output ends with its exit code, unless it goes on in the background. */
export function endingOf(tool: string | undefined, text: string, isError: boolean): Ending {
  const exitCode = /\[Process exited with code (-?\d+)\]\s*$/.exec(text.slice(-100))?.[1];
  if (tool === "Execute" && exitCode !== undefined) return exitedWith(Number(exitCode));
  if (isError)
    return {
      outcome: /^(?:Error: )?Tool execution (?:was )?(?:cancelled|rejected) by user/.test(text)
        ? "rejected"
        : "failed",
    };
  return { outcome: tool === "Execute" ? "unknown" : "ok" };
}

export function read(payload: JsonObject): Reading {
  const reading = readClaudeShape(payload);
  if (reading.kind === "prompt") return { ...reading, ...userMessage(reading.prompt) };
  if (reading.kind === "result")
    return { ...reading, ending: endingOf(reading.tool, textOf(reading.output), false) };
  return payload.notification_type === "permission_prompt" ? { ...reading, kind: "permission" } : reading;
}
