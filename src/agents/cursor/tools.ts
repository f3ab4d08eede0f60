import type { Json } from "../../base/json.ts";
import { UNKNOWN_SERVER, type NeutralCall } from "../../event/tool-use.ts";
import * as tools from "../shared/tools.ts";

const builtIn = tools.neutralFrom(
  {
    Shell: tools.SHELL,
    run_terminal_cmd: tools.SHELL,
    Read: tools.READ,
    ReadFile: tools.READ,
    Write: tools.WRITE,
    Edit: tools.EDIT,
    StrReplace: tools.EDIT,
    MultiStrReplace: tools.EDIT,
    ApplyPatch: tools.EDIT,
    EditNotebook: tools.EDIT,
    Delete: tools.DELETE,
    Grep: tools.GREP,
    rg: tools.GREP,
    SemanticSearch: tools.GREP,
    LS: tools.GLOB,
    WebFetch: tools.FETCH,
    Task: tools.SUBAGENT,
    Subagent: tools.SUBAGENT,
    AskQuestion: tools.QUESTION,
  },
  /^MCP:([^:]+):(.+)$/,
);

/** Only `beforeMCPExecution` names an MCP tool's server. */
export function neutral(tool: string, input: Json): NeutralCall {
  return builtIn(tool.replace(/^MCP:(?!.*:)/, `MCP:${UNKNOWN_SERVER}:`), input);
}
