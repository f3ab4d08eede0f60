import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

export const neutral = neutralFrom(
  {
    bash: tools.SHELL,
    shell: tools.SHELL,
    read: tools.READ,
    write: tools.WRITE,
    edit: tools.EDIT,
    multiedit: tools.EDIT,
    patch: tools.EDIT,
    apply_patch: tools.EDIT,
    grep: GREP,
    glob: tools.GLOB,
    list: tools.GLOB,
    webfetch: tools.FETCH,
    websearch: tools.WEB_SEARCH,
    task: tools.SUBAGENT,
    subagent: tools.SUBAGENT,
    todowrite: tools.TODO,
    question: tools.QUESTION,
    skill: tools.SKILL,
    // The calls that the code in `execute` makes reach the hook one by one.
    ...tools.inert("execute lsp"),
  },
  // An MCP tool is `server_tool`, with nothing to mark it but that few of OpenCode's own have an underscore.
  /^(?!plan_(?:enter|exit)$|lsp_)([^_]+)_(.+)$/,
);
