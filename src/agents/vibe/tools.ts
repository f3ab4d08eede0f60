import type { Json } from "../../base/json.ts";
import type { NeutralCall } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

const byName = neutralFrom(
  {
    bash: tools.SHELL,
    git_bash: tools.SHELL,
    "process.start": tools.SHELL,
    bash_stdin: tools.typing("bash_stdin", "text", "bytes_base64"),
    git_bash_stdin: tools.typing("git_bash_stdin", "text", "bytes_base64"),
    "process.write": tools.typing("process.write", "text", "bytes_base64"),
    powershell_stdin: tools.opaque("powershell_stdin", "text"),
    powershell: tools.POWERSHELL,
    read: tools.READ,
    read_file: tools.READ,
    write_file: tools.WRITE,
    edit: tools.EDIT,
    search_replace: tools.EDIT,
    grep: GREP,
    web_fetch: tools.FETCH,
    webfetch: tools.FETCH,
    web_search: tools.WEB_SEARCH,
    websearch: tools.WEB_SEARCH,
    task: tools.SUBAGENT,
    "agents.spawn": tools.SUBAGENT,
    todo: tools.TODO,
    ask_user_question: tools.QUESTION,
    exit_plan_mode: tools.kind("ExitPlanMode"),
    skill: tools.SKILL,
    ...tools.inert(`
      bash_output bash_sessions bash_log_file git_bash_output git_bash_sessions git_bash_log_file
      powershell_output powershell_sessions powershell_log_file`),
  },
  // An MCP tool is `mcp_server.tool` from version 3 on, and `server_tool` before.
  /^(?:mcp_(?=[^.]+\.)|(?!.*\.))([^.]+(?=\.)|[^_]+)[._](.+)$/,
);

export function neutral(tool: string, input: Json): NeutralCall {
  return byName(tool.replace(/^file_system\./, ""), input);
}
