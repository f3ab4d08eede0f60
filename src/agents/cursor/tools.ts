import { asObject, type Json } from "../../base/json.ts";
import { UNKNOWN_SERVER, type NeutralCall, type ToolUse } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

/** Hooks are told only how many characters are typed into a running shell. A key and Enter are no command. */
function typedUses(input: Json): ToolUse[] {
  const { chars_length: length } = asObject(input);
  if (length === undefined) return [...tools.typing("", "chars")(input).uses];
  return Number(length) > 2 ? [{ kind: "more", isUnclear: true }] : [];
}

const builtIn = neutralFrom(
  {
    // `beforeShellExecution` gives the bare line, with its folder in the payload.
    Shell: (input) => (typeof input === "string" ? tools.SHELL : tools.LASTING_SHELL)(input),
    run_terminal_cmd: tools.LASTING_SHELL,
    WriteShellStdin: tools.kind("WriteShellStdin", typedUses),
    ComputerUse: tools.unclear("ComputerUse"),
    Read: tools.READ,
    ReadFile: tools.READ,
    Write: tools.WRITE,
    Edit: tools.EDIT,
    StrReplace: tools.EDIT,
    MultiStrReplace: tools.EDIT,
    ApplyPatch: tools.EDIT,
    EditNotebook: tools.EDIT,
    Delete: tools.DELETE,
    Grep: GREP,
    rg: GREP,
    SemanticSearch: GREP,
    LS: tools.GLOB,
    List: tools.GLOB,
    Glob: tools.GLOB,
    WebFetch: tools.FETCH,
    Fetch: tools.FETCH,
    FetchMcpResource: tools.kind("FetchMcpResource", (input) =>
      tools.writing(tools.textsAt(input, ["download_path", "downloadPath"])),
    ),
    Task: tools.SUBAGENT,
    Subagent: tools.SUBAGENT,
    AskQuestion: tools.QUESTION,
    ...tools.inert("ReadLints"),
  },
  /^MCP:([^:]+):(.+)$/,
);

/** Only `beforeMCPExecution` names an MCP tool's server. */
export function neutral(tool: string, input: Json): NeutralCall {
  return builtIn(tool.replace(/^MCP:(?!.*:)/, `MCP:${UNKNOWN_SERVER}:`), input);
}
