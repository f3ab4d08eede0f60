import path from "node:path";
import { commonSkillFolders, TIMEOUT_SECONDS, USUAL_COVERAGE, type Site, type Wiring } from "../wiring.ts";

// One unknown name voids the whole file, so this holds only long-documented events.
// Left out: the shell, MCP and file events, which repeat the tool events without a call id.
const EVENTS = `
  sessionStart beforeSubmitPrompt preToolUse postToolUse postToolUseFailure
  subagentStart subagentStop preCompact afterAgentResponse stop sessionEnd`;

const folder = (site: Site): string => path.join(site.userHome, ".cursor");

export const wiring: Wiring = {
  programs: ["cursor", "cursor-agent"],
  folder,
  hookFiles: (site) => ({
    user: [path.join(folder(site), "hooks.json")],
    project: [path.join(site.root, ".cursor/hooks.json")],
  }),
  hooks: {
    kind: "command",
    shape: "lists",
    header: { version: 1 },
    shell: "sh",
    callEvent: "preToolUse",
    events: () => EVENTS.trim().split(/\s+/),
    handler: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
  },
  skillFolders: commonSkillFolders,
  coverage: { ...USUAL_COVERAGE, hosted: { sees: "none", note: "cloud agents run elsewhere" } },
  notes: { project: "Cursor runs a project's hooks only in a workspace that you have trusted." },
};
