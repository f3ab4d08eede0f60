import path from "node:path";
import {
  configFolder,
  switchedOff,
  type Obstacle,
  type HookScope,
  type AgentSite,
  type Wiring,
} from "../wiring.ts";

// Left out: WorktreeCreate and WorktreeRemove, whose handlers must do the work; MessageDisplay, which
// fires as text streams; FileChanged, which needs a list of files.
const EVENTS = `
  SessionStart UserPromptSubmit PreToolUse PermissionRequest PermissionDenied PostToolUse PostToolUseFailure
  PostToolBatch PreSkillShellCommand SubagentStart SubagentStop Stop StopFailure Interrupt SessionEnd
  Setup InstructionsLoaded UserPromptExpansion Notification TaskCreated TaskCompleted TeammateIdle
  CwdChanged DirectoryAdded ConfigChange PreCompact PostCompact PreModelSwitch PostModelSwitch
  Elicitation ElicitationResult`;

const folder = (site: AgentSite): string => configFolder(site, "CLAUDE_CONFIG_DIR", ".claude");

function hookFiles(site: AgentSite): Record<HookScope, string[]> {
  return {
    user: [path.join(folder(site), "settings.json")],
    project: ["settings.json", "settings.local.json"].map((name) => path.join(site.root, ".claude", name)),
  };
}

/** The most local file that sets the switch decides, for the hooks of every scope. */
function obstacles(site: AgentSite): Obstacle[] {
  const { user, project } = hookFiles(site);
  const file = [...user, ...project].findLast((each) => "disableAllHooks" in site.settings(each));
  return file && site.settings(file).disableAllHooks === true ? [switchedOff("disableAllHooks", file)] : [];
}

export const wiring: Wiring = {
  programs: ["claude"],
  folder,
  hookFiles,
  obstacles,
  hooks: {
    kind: "command",
    shape: "groups",
    shell: "sh",
    tolerates: ["a byte order mark"],
    callEvent: "PreToolUse",
    events: () => EVENTS,
  },
  keepsSkillsIn: ".claude",
  coverage: { hosted: { sees: "some", note: "a web search, but not the pages that it reads" } },
  notes: { project: "Claude Code loads the project's hooks only when started in its top folder." },
};
