import path from "node:path";
import { asList, asObject } from "../../base/json.ts";
import { offInEnvironment } from "../switches.ts";
import { configFolder, TIMEOUT_SECONDS } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, Wiring } from "../wiring.ts";

// Left out: transform_*, which do work; on_stream_*; post_llm_call, which repeats the whole conversation.
const EVENTS = `
  on_session_start pre_llm_call pre_tool_call pre_approval_request post_approval_response post_tool_call
  post_api_request api_request_error subagent_start subagent_stop pre_verify on_session_end
  on_session_finalize on_session_reset`;

const folder = (site: AgentSite): string => configFolder(site, "HERMES_HOME", ".hermes");

function obstacles(site: AgentSite, { file, handlers }: Installation): Obstacle[] {
  const off = offInEnvironment(site, "HERMES_SAFE_MODE");
  if (off.length > 0) return off;
  if (site.env.HERMES_ACCEPT_HOOKS === "1" || site.settings(file).hooks_auto_accept === true) return [];
  const allowList = site.settings(path.join(folder(site), "shell-hooks-allowlist.json"));
  const approvals = asList(allowList.approvals).map(asObject);
  const areApproved = handlers.every(({ event, handler }) =>
    approvals.some((approval) => approval.event === event && approval.command === handler.command),
  );
  const step = "Start `hermes` in a terminal and approve hindcast's hooks. Until then it skips them.";
  return areApproved ? [] : [{ kind: "awaiting trust", step }];
}

export const wiring: Wiring = {
  programs: ["hermes"],
  folder,
  hookFiles: (site) => ({ user: [path.join(folder(site), "config.yaml")], project: [] }),
  obstacles,
  hooks: {
    kind: "command",
    shape: "lists",
    shell: undefined,
    callEvent: "pre_tool_call",
    events: () => EVENTS,
    handler: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
  },
  keepsSkillsIn: ".hermes",
  coverage: { "built-in": { sees: "some", note: "not what execute_code's Python does" } },
  notes: { user: "Each Hermes profile has its own config: connect one with HERMES_HOME set to its folder." },
};
