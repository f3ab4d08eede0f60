import { asObject, asText, type Json } from "../../base/json.ts";
import type { NeutralCall, ToolUse } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

/** Cline takes a list, one item, or either of them under one of several keys. Hooks see what the model wrote. */
function itemsOf(input: Json, ...keys: string[]): Json[] {
  const lists = keys.map((key) => asObject(input)[key]).filter((list) => list !== undefined);
  return [...lists, input].flatMap((list) => (Array.isArray(list) ? (list as Json[]) : [list]));
}

function textsOf(items: Json[], ...keys: string[]): string[] {
  return items.flatMap((item) => asText(item) ?? tools.textsAt(item, keys));
}

function readUses(input: Json): ToolUse[] {
  const files = itemsOf(input, "files", "paths", "file_paths");
  return tools.reading(textsOf(files, "path", "file_path", "filePath"));
}

/** An `editor` call with nothing to replace and no line to insert at creates the file. */
function editorCall(input: Json): NeutralCall {
  const { old_text: replaced, insert_line: line } = asObject(input);
  return (replaced ?? line ?? undefined) === undefined ? tools.WRITE(input) : tools.EDIT(input);
}

export const neutral = neutralFrom(
  {
    run_commands: tools.kind("Bash", (input) => itemsOf(input, "commands").flatMap(tools.commandUses)),
    read_files: tools.kind("Read", readUses),
    editor: editorCall,
    apply_patch: tools.EDIT,
    search_codebase: GREP,
    fetch_web_content: tools.kind("WebFetch", (input) =>
      tools.fetching(textsOf(itemsOf(input, "requests"), "url")),
    ),
    spawn_agent: tools.SUBAGENT,
    ask_question: tools.QUESTION,
    skills: tools.SKILL,
    // The editor extension's names.
    execute_command: tools.SHELL,
    read_file: tools.READ,
    write_to_file: tools.WRITE,
    replace_in_file: tools.EDIT,
    search_files: GREP,
    list_files: tools.GLOB,
    list_code_definition_names: tools.GLOB,
    web_fetch: tools.FETCH,
    web_search: tools.WEB_SEARCH,
  },
  /^(.+?)__(.+)$/,
);
