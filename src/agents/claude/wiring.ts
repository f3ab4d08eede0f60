import path from "node:path";
import { asObject } from "../../base/json.ts";
import { decidingFile, dropIns, isTruthy, managedLocks } from "../switches.ts";
import { offInEnvironment, switchedOff, systemFolder } from "../switches.ts";
import { configFolder } from "../wiring.ts";
import type { AgentSite, HookFiles, Installation, Obstacle, Wiring } from "../wiring.ts";

// Left out: WorktreeCreate and WorktreeRemove, whose handlers must do the work; MessageDisplay, which
// fires as text streams; FileChanged, which needs a list of files.
const EVENTS = `
  SessionStart UserPromptSubmit PreToolUse PermissionRequest PermissionDenied PostToolUse PostToolUseFailure
  PostToolBatch PreSkillShellCommand SubagentStart SubagentStop Stop StopFailure Interrupt SessionEnd
  Setup InstructionsLoaded UserPromptExpansion Notification TaskCreated TaskCompleted TeammateIdle
  CwdChanged DirectoryAdded ConfigChange PreCompact PostCompact PreModelSwitch PostModelSwitch
  Elicitation ElicitationResult`;

const folder = (site: AgentSite): string => configFolder(site, "CLAUDE_CONFIG_DIR", ".claude");

function hookFiles(site: AgentSite): HookFiles {
  return {
    user: [path.join(folder(site), "settings.json")],
    project: ["settings.json", "settings.local.json"].map((name) => path.join(site.root, ".claude", name)),
  };
}

const MANAGED = systemFolder("claude-code", "ClaudeCode");
const DROP_INS = path.join(MANAGED, "managed-settings.d");
/** From the weakest to the strongest. */
const managedFiles = (): string[] => [path.join(MANAGED, "managed-settings.json"), ...dropIns(DROP_INS)];

/** In these modes only managed hooks run. They may be set under `env` in any settings file too. */
const BARE_MODES = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const { user, project } = hookFiles(site);
  const managed = managedFiles();
  // Only an administrator's own setting switches a managed hook off.
  const files = scope === "managed" ? managed : [...user, ...project, ...managed];
  const disabling = decidingFile(site, files, "disableAllHooks", true);
  const found = disabling ? [switchedOff("disableAllHooks", disabling)] : [];
  if (scope === "managed") return found;
  const inSettings = BARE_MODES.flatMap((name) =>
    files
      .filter((file) => isTruthy(asObject(site.settings(file).env)[name]))
      .map((file) => switchedOff(name, file)),
  );
  return [
    ...managedLocks(site, managed, "claude"),
    ...found,
    ...inSettings,
    ...offInEnvironment(site, ...BARE_MODES),
  ];
}

export const wiring: Wiring = {
  programs: ["claude"],
  folder,
  hookFiles,
  managed: { files: () => [...new Set([path.join(DROP_INS, "hindcast.json"), ...managedFiles()])] },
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
