import { asObject, type Json } from "../../base/json.ts";
import type { ToolUse } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

/** The argument holds an address or a local path. */
function mediaUses(input: Json, key: string): ToolUse[] {
  const places = tools.textsAt(input, [key]).filter((place) => !place.startsWith("data:"));
  return places.flatMap((place) =>
    place.includes("://") ? tools.fetching([place]) : tools.reading([place]),
  );
}

export const neutral = neutralFrom(
  {
    terminal: tools.LASTING_SHELL,
    process: tools.typing("process", "data"),
    process_manage: tools.typing("process_manage", "data"),
    browser_exec: tools.opaque("browser_exec", "code"),
    computer_use: tools.unclear("computer_use"),
    execute_code: tools.opaque("execute_code", "code"),
    read_file: tools.READ,
    write_file: tools.WRITE,
    patch: tools.EDIT,
    search_files: (input) => (asObject(input).target === "files" ? tools.GLOB(input) : GREP(input)),
    web_search: tools.WEB_SEARCH,
    web_extract: tools.FETCH,
    browser_navigate: tools.FETCH,
    vision_analyze: tools.kind("vision_analyze", (input) => mediaUses(input, "image_url")),
    video_analyze: tools.kind("video_analyze", (input) => mediaUses(input, "video_url")),
    text_to_speech: tools.kind("text_to_speech", (input) =>
      tools.writing(tools.textsAt(input, ["output_path"])),
    ),
    kanban_attach: tools.uploading("kanban_attach", "path"),
    delegate_task: tools.SUBAGENT,
    todo: tools.TODO,
    todo_list: tools.TODO,
    clarify: tools.QUESTION,
    skill_view: tools.SKILL,
    // Its paths lie within one of the agent's own skills.
    ...tools.inert("skill_manage"),
  },
  /^mcp_([^_]+)_(.+)$/,
);
