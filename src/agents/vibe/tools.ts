import type { Json } from "../../base/json.ts";
import type { NeutralCall } from "../../event/tool-use.ts";
import * as tools from "../shared/tools.ts";

const byName = tools.neutralFrom(
  {
    bash: tools.SHELL,
    "process.start": tools.SHELL,
    powershell: tools.POWERSHELL,
    read: tools.READ,
    read_file: tools.READ,
    write_file: tools.WRITE,
    edit: tools.EDIT,
    search_replace: tools.EDIT,
    grep: tools.GREP,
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
  },
  // An MCP tool is `mcp_server.tool` from version 3 on, and `server_tool` before.
  /^(?:mcp_(?=[^.]+\.)|(?!.*\.))([^.]+(?=\.)|[^_]+)[._](.+)$/,
);

export function neutral(tool: string, input: Json): NeutralCall {
  return byName(tool.replace(/^file_system\./, ""), input);
}
