import path from "node:path";
import { asList } from "../../base/json.ts";
import { managedLocks, switchedOff, systemFolder } from "../switches.ts";
import { configFolder, isUnder } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, Wiring } from "../wiring.ts";

// In this spelling the payloads name their event, and VS Code reads the file too.
// Left out: PermissionRequest, which fires whether or not anyone is asked.
const EVENTS = `
  SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Notification
  SubagentStart SubagentStop PreCompact ErrorOccurred Stop SessionEnd`;

const folder = (site: AgentSite): string => configFolder(site, "COPILOT_HOME", ".copilot");

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const { trustedFolders } = site.settings(path.join(folder(site), "config.json"));
  const isTrusted = asList(trustedFolders).some((trusted) => isUnder(site.root, trusted));
  // It heeds the project's settings for Claude Code too.
  const ofProject = [".github/copilot", ".claude"].flatMap((own) =>
    ["settings.json", "settings.local.json"].map((name) => path.join(site.root, own, name)),
  );
  const found = [path.join(folder(site), "settings.json"), ...(isTrusted ? ofProject : [])]
    .filter((file) => site.settings(file).disableAllHooks === true)
    .map((file) => switchedOff("disableAllHooks", file));
  found.push(
    ...managedLocks(site, [
      path.join(systemFolder("github-copilot", "GitHubCopilot"), "managed-settings.json"),
    ]),
  );
  if (scope === "project" && !isTrusted) {
    found.push({
      kind: "awaiting trust",
      step: "Start `copilot` in this project and trust the folder for good.",
    });
  }
  return found;
}

export const wiring: Wiring = {
  programs: ["copilot"],
  sharesWith: "vscode",
  folder,
  hookFiles: (site) => ({
    user: [path.join(folder(site), "hooks/hindcast.json"), path.join(folder(site), "settings.json")],
    project: [path.join(site.root, ".github/hooks/hindcast.json")],
  }),
  obstacles,
  hooks: {
    kind: "command",
    shape: "lists",
    header: { version: 1 },
    shell: "bash",
    blocksWhenMissing: true,
    callEvent: "PreToolUse",
    events: () => EVENTS,
  },
};
