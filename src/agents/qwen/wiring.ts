import path from "node:path";
import { asObject } from "../../base/json.ts";
import { layeredSettings, trustsFolder } from "../gemini/settings.ts";
import { decidingFile, offInEnvironment, switchedOff, untrustedFolder } from "../switches.ts";
import { configFolder, inBothScopes, TIMEOUT_SECONDS } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, Wiring } from "../wiring.ts";

// Left out: MessageDisplay, which fires as text streams; PermissionDenied and the todo events, which repeat others.
const EVENTS = `
  SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PostToolUseFailure PostToolBatch
  SubagentStart SubagentStop PreCompact PostCompact Notification Stop StopFailure SessionEnd`;

const folder = (site: AgentSite): string => configFolder(site, "QWEN_HOME", ".qwen");
const hookFiles = inBothScopes(folder, ".qwen", "settings.json");

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const files = layeredSettings(site, hookFiles(site), {
    variable: "QWEN_CODE",
    linux: "qwen-code",
    macos: "QwenCode",
  });
  const disabling = decidingFile(site, files, "disableAllHooks", true);
  const sandboxing = files.find((file) => asObject(site.settings(file).tools).executionSandbox);
  const found = offInEnvironment(site, "QWEN_CODE_SIMPLE", "QWEN_CODE_SAFE_MODE");
  if (disabling) found.push(switchedOff("disableAllHooks", disabling));
  if (sandboxing) found.push(switchedOff("tools.executionSandbox", sandboxing));
  const asksForTrust = scope === "project" && decidingFile(site, files, "security.folderTrust.enabled", true);
  if (asksForTrust && !trustsFolder(site, path.join(folder(site), "trustedFolders.json")))
    found.push(untrustedFolder("qwen"));
  return found;
}

export const wiring: Wiring = {
  programs: ["qwen"],
  folder,
  hookFiles,
  obstacles,
  hooks: {
    kind: "command",
    shape: "groups",
    shell: "bash",
    tolerates: ["comments"],
    callEvent: "PreToolUse",
    events: () => EVENTS,
    // Older versions count in milliseconds, and newer ones still do for a value of 1000 or more.
    handler: (command) => ({ name: "hindcast", type: "command", command, timeout: TIMEOUT_SECONDS * 1000 }),
  },
  keepsSkillsIn: ".qwen",
};
