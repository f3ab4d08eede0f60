import { asNumber, asObject, type Json } from "../../event/json.ts";
import type { Ending } from "../agent.ts";
import * as tools from "../shared/tools.ts";
import { exitedWith } from "../shared/values.ts";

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

/** A tool's result is JSON in a string. */
export function endingOf(tool: string | undefined, result: Json | undefined): Ending {
  const fields = asObject(tools.decodeArguments(result ?? null));
  if (fields.status === "blocked") {
    return { outcome: /^BLOCKED: User denied/.test(String(fields.error)) ? "rejected" : "denied" };
  }
  const exitCode = asNumber(fields.exit_code);
  const isInBackground = fields.pid !== undefined;
  if (exitCode !== undefined && !isInBackground) return exitedWith(exitCode);
  if (fields.error || fields.success === false) return { outcome: "failed" };
  return { outcome: tool === "terminal" ? "unknown" : "ok" };
}
