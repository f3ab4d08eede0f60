import { asObject } from "../../base/json.ts";
import * as tools from "../shared/tools.ts";

export const neutral = tools.neutralFrom(
  {
    terminal: tools.SHELL,
    execute_code: tools.opaque("execute_code", "code"),
    read_file: tools.READ,
    write_file: tools.WRITE,
    patch: tools.EDIT,
    search_files: (input) => (asObject(input).target === "files" ? tools.GLOB(input) : tools.GREP(input)),
    web_search: tools.WEB_SEARCH,
    web_extract: tools.FETCH,
    browser_navigate: tools.FETCH,
    delegate_task: tools.SUBAGENT,
    todo: tools.TODO,
    clarify: tools.QUESTION,
    skill_view: tools.SKILL,
  },
  /^mcp_([^_]+)_(.+)$/,
);
