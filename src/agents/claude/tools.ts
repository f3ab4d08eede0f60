import * as tools from "../shared/tools.ts";

export const neutralCall = tools.neutralFrom({
  Bash: tools.SHELL,
  Monitor: tools.kind("Monitor", tools.commandUses),
  PowerShell: tools.POWERSHELL,
  Read: tools.READ,
  NotebookRead: tools.READ,
  Write: tools.WRITE,
  Edit: tools.EDIT,
  MultiEdit: tools.EDIT,
  NotebookEdit: tools.EDIT,
  Grep: tools.GREP,
  LS: tools.GLOB,
  WebFetch: tools.FETCH,
  Task: tools.SUBAGENT,
});
