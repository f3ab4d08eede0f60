import { asObject, asText, type Json } from "../../base/json.ts";
import type { ToolUse } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

/** `web_fetch` takes prose, and fetches the addresses in it. */
function fetchUses(input: Json): ToolUse[] {
  const prose = asText(asObject(input).prompt) ?? "";
  const urls = (prose.match(/\bhttps?:\/\/[^\s"'<>`]+/gi) ?? []).map((url) =>
    url.replace(/[.,;:!?)\]]{1,3}$/, ""),
  );
  return tools.fetching([...tools.textsAt(input, ["url"]), ...urls]);
}

export const neutral = neutralFrom(
  {
    run_shell_command: tools.SHELL,
    read_file: tools.READ,
    read_many_files: tools.kind("Read", (input) =>
      tools.readingGlobs(tools.textsAt(input, ["include", "paths"])),
    ),
    list_directory: tools.GLOB,
    write_file: tools.WRITE,
    replace: tools.EDIT,
    grep_search: GREP,
    search_file_content: GREP,
    glob: tools.GLOB,
    web_fetch: tools.kind("WebFetch", fetchUses),
    google_web_search: tools.WEB_SEARCH,
    invoke_agent: tools.SUBAGENT,
    delegate_to_agent: tools.SUBAGENT,
    write_todos: tools.TODO,
    ask_user: tools.QUESTION,
    activate_skill: tools.SKILL,
    ...tools.inert("get_internal_docs"),
  },
  // Older versions write `server__tool`.
  /^(?:mcp_(?=[^_]+_)|(?=[^_]+__))([^_]+)__?(.+)$/,
);
