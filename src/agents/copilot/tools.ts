import { asObject, type Json } from "../../base/json.ts";
import type { NeutralCall } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { NAMING_GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

/** Older versions have one tool for viewing, creating and editing. */
function editorCall(input: Json): NeutralCall {
  const { command } = asObject(input);
  if (command === "view") return tools.READ(input);
  return command === "create" ? tools.WRITE(input) : tools.EDIT(input);
}

// A hook that is registered in PascalCase gets Claude Code's tool names, with Copilot's arguments.
export const neutral = neutralFrom(
  {
    bash: tools.SHELL,
    Bash: tools.SHELL,
    powershell: tools.POWERSHELL,
    write_bash: tools.typing("write_bash", "input"),
    write_powershell: tools.opaque("write_powershell", "input"),
    view: tools.READ,
    Read: tools.READ,
    create: tools.WRITE,
    Write: tools.WRITE,
    edit: tools.EDIT,
    str_replace_editor: editorCall,
    apply_patch: tools.EDIT,
    Edit: tools.EDIT,
    grep: NAMING_GREP,
    rg: NAMING_GREP,
    Grep: NAMING_GREP,
    glob: tools.GLOB,
    Glob: tools.GLOB,
    web_fetch: tools.FETCH,
    WebFetch: tools.FETCH,
    web_search: tools.WEB_SEARCH,
    task: tools.SUBAGENT,
    Task: tools.SUBAGENT,
    update_todo: tools.TODO,
    ask_user: tools.QUESTION,
    skill: tools.SKILL,
    ...tools.inert("lsp"),
  },
  // An MCP tool is `server-tool`. Servers have hyphens in their names more often than tools do.
  /^(.+)-([^-]+)$/,
);
