import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { NeutralCall, ToolUse } from "../../event/tool-use.ts";

const PRESENT_NAMES = new Map([
  ["Task", "Agent"],
  ["MultiEdit", "Edit"],
  ["NotebookEdit", "Edit"],
  ["NotebookRead", "Read"],
  ["LS", "Glob"],
]);

export function neutralCall(tool: string, input: Json): NeutralCall {
  const use = useOf(tool, asObject(input));
  return { tool: PRESENT_NAMES.get(tool) ?? tool, uses: use === undefined ? [] : [use] };
}

function useOf(tool: string, input: JsonObject): ToolUse | undefined {
  const command = asText(input.command);
  const path = asText(input.file_path) ?? asText(input.notebook_path);
  const url = asText(input.url);
  switch (tool) {
    case "Bash":
    case "Monitor":
      return command === undefined ? undefined : { kind: "shell", command };
    case "PowerShell":
      return command === undefined ? undefined : { kind: "opaque", text: command };
    case "Read":
    case "NotebookRead":
      return path === undefined ? undefined : { kind: "read", path };
    case "Grep":
      return { kind: "read", path: asText(input.path) ?? "." };
    case "Write":
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit":
      return path === undefined ? undefined : { kind: "write", path, content: writtenText(input) };
    case "WebFetch":
      return url === undefined ? undefined : { kind: "fetch", url };
    default:
      return undefined;
  }
}

function writtenText(input: JsonObject): string {
  return (
    asText(input.content) ??
    asText(input.new_string) ??
    asText(input.new_source) ??
    asList(input.edits)
      .map((edit) => asText(asObject(edit).new_string) ?? "")
      .join("\n")
  );
}
