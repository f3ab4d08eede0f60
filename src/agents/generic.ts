// The contract for any other harness: one payload before each call, and exit code 2 for a refusal.
import { asText, type JsonObject } from "../base/json.ts";
import type { Agent, Reading, Reply, Response } from "./agent.ts";
import { neutralCall as claudeCall } from "./claude/tools.ts";
import { reasonOf, SILENCE } from "./shared/replies.ts";
import { neutralFrom } from "./shared/neutral.ts";
import { GREP } from "./shared/search.ts";
import * as tools from "./shared/tools.ts";

const commonCall = neutralFrom({
  bash: tools.SHELL,
  shell: tools.SHELL,
  terminal: tools.SHELL,
  exec_command: tools.SHELL,
  execute_command: tools.SHELL,
  run_command: tools.SHELL,
  run_shell_command: tools.SHELL,
  powershell: tools.POWERSHELL,
  read: tools.READ,
  read_file: tools.READ,
  write: tools.WRITE,
  write_file: tools.WRITE,
  edit: tools.EDIT,
  edit_file: tools.EDIT,
  apply_patch: tools.EDIT,
  delete: tools.DELETE,
  delete_file: tools.DELETE,
  grep: GREP,
  glob: tools.GLOB,
  webfetch: tools.FETCH,
  web_fetch: tools.FETCH,
});

function read(payload: JsonObject): Reading {
  const tool = asText(payload.tool_name);
  return {
    kind: tool === undefined ? "other" : "call",
    session: asText(payload.session_id),
    callId: asText(payload.tool_use_id),
    cwd: asText(payload.cwd),
    tool,
    input: payload.tool_input,
  };
}

function reply(response: Response): Reply {
  return response.answer === "pass"
    ? SILENCE
    : { stdout: "", stderr: `${reasonOf(response)}\n`, exitCode: 2 };
}

export const generic: Agent = {
  key: "generic",
  title: "Another harness",
  blindSpots: ["It reports no prompts, results or turn ends, so no call is known to have succeeded."],
  lacksResults: true,
  lacksLiveTokens: true,
  claims: () => false,
  read,
  neutral(tool, input) {
    const common = commonCall(tool.toLowerCase(), input);
    return common.tool === tool.toLowerCase() ? claudeCall(tool, input) : common;
  },
  // Exit code 2 cannot say "ask", so the person answers with `hindcast approve`.
  canAsk: () => false,
  reply,
};
