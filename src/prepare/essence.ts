// What makes two calls the same, whichever hook or transcript told of them.
import { isObject, parseJson, type Json } from "../base/json.ts";
import { doesMore, type NeutralCall, type ToolUse } from "../event/tool-use.ts";

const INCIDENTAL_ARGUMENTS = new Set([
  "description",
  "explanation",
  "justification",
  "timeout",
  "timeout_ms",
  "timeoutMs",
]);

export function isCommand(use: ToolUse): boolean {
  return use.kind === "shell" || use.kind === "argv" || use.kind === "opaque";
}

function sortedJson(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`).join()}}`;
}

function textOf(use: ToolUse): string {
  return use.kind === "shell" ? use.command : JSON.stringify({ ...use, cwd: undefined });
}

/** A command is known by its text, since hooks and transcripts wrap it differently. */
export function essenceOf({ tool, uses }: NeutralCall, input: Json): string {
  if (!doesMore(uses) && uses.some((use) => isCommand(use) || use.kind === "patch")) {
    return `${tool}\n${uses.map(textOf).join("\0")}`;
  }
  const decoded = typeof input === "string" ? (parseJson(input) ?? input) : input;
  if (!isObject(decoded)) return `${tool}\n${sortedJson(decoded)}`;
  const essential = Object.entries(decoded).filter(([name]) => !INCIDENTAL_ARGUMENTS.has(name));
  return `${tool}\n${sortedJson(Object.fromEntries(essential))}`;
}
