import { asText } from "../../base/json.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

export const neutral = neutralFrom({
  run_shell_command: tools.SHELL,
  monitor: tools.kind("Monitor", tools.commandUses),
  read_file: tools.READ,
  zoom_image: tools.READ,
  read_many_files: tools.kind("Read", (input) => tools.readingGlobs(tools.textsAt(input, ["paths"]))),
  write_file: tools.WRITE,
  edit: tools.EDIT,
  replace: tools.EDIT,
  notebook_edit: tools.EDIT,
  grep_search: GREP,
  search_file_content: GREP,
  glob: tools.GLOB,
  list_directory: tools.GLOB,
  web_fetch: tools.FETCH,
  web_search: tools.WEB_SEARCH,
  agent: tools.SUBAGENT,
  task: tools.SUBAGENT,
  todo_write: tools.TODO,
  ask_user_question: tools.QUESTION,
  skill: tools.SKILL,
  tool_search: tools.kind("ToolSearch"),
  artifact: tools.uploading("Artifact", "file_path"),
  exit_worktree: tools.exitingWorktree(({ name }) => `.qwen/worktrees/${asText(name) ?? ""}`),
  // The calls that the code in `exec` and `workflow` makes reach the hook one by one.
  ...tools.inert("exec workflow lsp display_image record_artifact record_source"),
});
