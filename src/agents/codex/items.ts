// Codex's own records of finished commands, patches and MCP calls. Older versions spell them as `…_end` events.

import { unescape } from "node:querystring";
import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { endingOfItem } from "./endings.ts";

export interface Item {
  readonly id: string;
  readonly tool: string;
  readonly input: Json;
  readonly output: Json | undefined;
  readonly ending: Ending;
}

export function itemIn(event: JsonObject): Item | undefined {
  const item = event.type === "item_completed" ? asObject(event.item) : event;
  const id = asText(item.call_id) ?? asText(item.id);
  const call = callOf(item);
  return id === undefined || call === undefined ? undefined : { id, ending: endingOfItem(item), ...call };
}

function callOf(item: JsonObject): Pick<Item, "tool" | "input" | "output"> | undefined {
  switch (item.type) {
    case "CommandExecution":
    case "exec_command_end": {
      const input = { command: asList(item.command), workdir: pathOf(asText(item.cwd)) };
      return { tool: "exec_command", input, output: item.aggregated_output };
    }
    case "FileChange":
    case "patch_apply_end":
      return {
        tool: "apply_patch",
        input: patchOf(asObject(item.changes)),
        output: item.stderr || item.stdout,
      };
    case "McpToolCall":
    case "mcp_tool_call_end": {
      const call = asObject(item.invocation ?? item);
      const tool = `mcp__${asText(call.server)}__${asText(call.tool)}`;
      return { tool, input: call.arguments ?? {}, output: item.result };
    }
    default:
      return undefined;
  }
}

function pathOf(location: string | undefined): string | undefined {
  return location?.startsWith("file://") ? unescape(location.slice("file://".length)) : location;
}

/** The patch that would make these changes. */
function patchOf(changes: JsonObject): string {
  const sections = Object.entries(changes).map(([file, value]) => {
    const change = asObject(value);
    if (change.type === "delete") return `*** Delete File: ${file}`;
    if (change.type === "add")
      return `*** Add File: ${file}\n${(asText(change.content) ?? "").trimEnd().replace(/^/gm, "+")}`;
    const move = change.move_path ? `*** Move to: ${asText(change.move_path)}\n` : "";
    return `*** Update File: ${file}\n${move}${(asText(change.unified_diff) ?? "").trimEnd()}`;
  });
  return ["*** Begin Patch", ...sections, "*** End Patch"].join("\n");
}
