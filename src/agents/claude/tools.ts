import { asObject, type Json } from "../../base/json.ts";
import type { ToolUse } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { NAMING_GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

/** `Monitor` watches a command's output or a web socket. */
function monitorUses(input: Json): ToolUse[] {
  return [...tools.commandUses(input), ...tools.fetching(tools.textsAt(asObject(input).ws, ["url"]))];
}

export const neutralCall = neutralFrom({
  Bash: tools.SHELL,
  Monitor: tools.kind("Monitor", monitorUses),
  PowerShell: tools.POWERSHELL,
  Read: tools.READ,
  NotebookRead: tools.READ,
  Write: tools.WRITE,
  Edit: tools.EDIT,
  MultiEdit: tools.EDIT,
  NotebookEdit: tools.EDIT,
  Grep: NAMING_GREP,
  Glob: tools.GLOB,
  LS: tools.GLOB,
  WebFetch: tools.FETCH,
  Task: tools.SUBAGENT,
  ExitWorktree: tools.exitingWorktree(() => "."),
  REPL: tools.opaque("REPL", "code"),
  Artifact: tools.uploading("Artifact", "file_path", "file_paths"),
  Projects: tools.uploading("Projects", "local_path"),
  SendUserFile: tools.uploading("SendUserFile", "files"),
  ...tools.inert("EnterWorktree LSP Skill SlashCommand Workflow"),
});
