import { asList, asObject, type Json } from "../../base/json.ts";
import type { ToolUse } from "../../event/tool-use.ts";
import type { Ending } from "../agent.ts";
import * as tools from "../shared/tools.ts";
import { exitedWith } from "../shared/values.ts";

function replacementUses(input: Json): ToolUse[] {
  return asList(asObject(input).replacements).flatMap(tools.writeUses);
}

/** A task's arguments are words of a shell line, not of a program. */
function taskUses(input: Json): ToolUse[] {
  return tools.commandUses(tools.textsAt(asObject(input).task, ["command", "args"]).join(" "));
}

export const TOOLS: tools.ToolTable = {
  run_in_terminal: tools.SHELL,
  create_and_run_task: tools.kind("Bash", taskUses),
  run_task: tools.opaque("run_task", "id"),
  run_notebook_cell: tools.opaque("run_notebook_cell", "cellId"),
  run_vscode_command: tools.opaque("run_vscode_command", "commandId"),
  read_file: tools.READ,
  view_image: tools.READ,
  create_file: tools.WRITE,
  replace_string_in_file: tools.EDIT,
  multi_replace_string_in_file: tools.kind("Edit", replacementUses),
  insert_edit_into_file: tools.EDIT,
  edit_notebook_file: tools.EDIT,
  apply_patch: tools.EDIT,
  grep_search: tools.GREP,
  semantic_search: tools.GREP,
  file_search: tools.GLOB,
  list_dir: tools.GLOB,
  fetch_webpage: tools.FETCH,
  runSubagent: tools.SUBAGENT,
  manage_todo_list: tools.TODO,
};

export const neutral = tools.neutralFrom(TOOLS, /^mcp_([^_]+)_(.+)$/);

/** The terminal adds a line for a command that failed, but only where its shell reports exit codes. */
export function finishedEnding(tool: string | undefined, text: string): Ending {
  if (tool !== "run_in_terminal" && tool !== "create_and_run_task") return { outcome: "ok" };
  const exitCode = /Command exited with code (\d+)\s*$/.exec(text.slice(-100))?.[1];
  return exitCode === undefined ? { outcome: "unknown" } : exitedWith(Number(exitCode));
}
