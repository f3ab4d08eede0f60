import path from "node:path";
import { inBothScopes, TIMEOUT_SECONDS, type AgentSite, type Wiring } from "../wiring.ts";

// One unknown name voids the whole file, so this holds only long-documented events.
// Left out: the shell, MCP and file events, which repeat the tool events without a call id.
const EVENTS = `
  sessionStart beforeSubmitPrompt preToolUse postToolUse postToolUseFailure
  subagentStart subagentStop preCompact afterAgentResponse stop sessionEnd`;

const folder = (site: AgentSite): string => path.join(site.userHome, ".cursor");

export const wiring: Wiring = {
  programs: ["cursor", "cursor-agent"],
  folder,
  hookFiles: inBothScopes(folder, ".cursor", "hooks.json"),
  hooks: {
    kind: "command",
    shape: "lists",
    header: { version: 1 },
    shell: "sh",
    callEvent: "preToolUse",
    events: () => EVENTS,
    handler: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
  },
  coverage: { hosted: { sees: "none", note: "cloud agents run elsewhere" } },
  notes: { project: "Cursor runs a project's hooks only in a workspace that you have trusted." },
};
