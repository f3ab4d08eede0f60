import { asList, asObject, type Json } from "../../base/json.ts";
import type { NeutralCall, ToolUse } from "../../event/tool-use.ts";
import type { Ending } from "../agent.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";
import { exitedWith } from "../shared/values.ts";

function replacementUses(input: Json): ToolUse[] {
  return asList(asObject(input).replacements).flatMap(tools.writeUses);
}

/** A task's command is a shell line. VS Code adds the arguments, and quotes those that hold a space. */
function taskUses(input: Json): ToolUse[] {
  const { task, workspaceFolder: cwd } = asObject(input);
  const args = tools
    .textsAt(task, ["args"])
    .map((arg) => (/\s/.test(arg) ? `'${arg.replaceAll("'", "'\\''")}'` : arg));
  return tools.commandUses({ command: [...tools.textsAt(task, ["command"]), ...args].join(" "), cwd });
}

/** A command in the background gets a new terminal, in the workspace's folder. The others share one. */
function terminalCall(input: Json): NeutralCall {
  const { isBackground, mode } = asObject(input);
  return isBackground === true || mode === "async" ? tools.SHELL(input) : tools.LASTING_SHELL(input);
}

/** A call of one of these tells a payload from Copilot CLI's, so it holds no name that the two share. */
export const TOOLS: tools.ToolTable = {
  run_in_terminal: terminalCall,
  send_to_terminal: tools.typing("send_to_terminal", "command"),
  create_and_run_task: tools.kind("Bash", taskUses),
  run_task: tools.opaque("run_task", "id"),
  run_notebook_cell: tools.opaque("run_notebook_cell", "cellId"),
  run_vscode_command: tools.opaque("run_vscode_command", "commandId"),
  run_playwright_code: tools.opaque("run_playwright_code", "code"),
  install_extension: tools.opaque("install_extension", "id"),
  read_file: tools.READ,
  read_notebook_cell_output: tools.READ,
  view_image: tools.READ,
  create_file: tools.WRITE,
  create_directory: tools.kind("create_directory", (input) =>
    tools.writing(tools.textsAt(input, ["dirPath"]), ""),
  ),
  vscode_renameSymbol: tools.EDIT,
  replace_string_in_file: tools.EDIT,
  multi_replace_string_in_file: tools.kind("Edit", replacementUses),
  insert_edit_into_file: tools.EDIT,
  edit_notebook_file: tools.EDIT,
  apply_patch: tools.EDIT,
  grep_search: GREP,
  semantic_search: GREP,
  file_search: tools.GLOB,
  list_dir: tools.GLOB,
  fetch_webpage: tools.FETCH,
  open_browser_page: tools.FETCH,
  navigate_page: tools.FETCH,
  runSubagent: tools.SUBAGENT,
  manage_todo_list: tools.TODO,
  ...tools.inert(
    "get_errors test_search copilot_getNotebookSummary vscode_listCodeUsages vscode_get_terminal_confirmation",
  ),
};

export const neutral = neutralFrom(
  { ...TOOLS, ...tools.inert("memory resolve_memory_file_uri") },
  /^mcp_([^_]+)_(.+)$/,
);

/** The terminal adds a line for a command that failed, but only where its shell reports exit codes. */
export function finishedEnding(tool: string | undefined, text: string): Ending {
  if (tool !== "run_in_terminal" && tool !== "create_and_run_task") return { outcome: "ok" };
  const exitCode = /Command exited with code (\d+)\s*$/.exec(text.slice(-100))?.[1];
  return exitCode === undefined ? { outcome: "unknown" } : exitedWith(Number(exitCode));
}
