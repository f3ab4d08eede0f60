import path from "node:path";
import { asObject } from "../../base/json.ts";
import { wiring as copilot } from "../copilot/wiring.ts";
import { decidingFile, switchedOff } from "../switches.ts";
import { configFolder, type AgentSite, type Installation, type Obstacle, type Wiring } from "../wiring.ts";

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const config =
    process.platform === "darwin"
      ? path.join(site.userHome, "Library/Application Support")
      : configFolder(site, "XDG_CONFIG_HOME", ".config");
  const files = [path.join(config, "Code/User/settings.json"), path.join(site.root, ".vscode/settings.json")];
  const place = scope === "user" ? "~/.copilot/hooks" : ".github/hooks";
  const disabling = {
    ChatHooks: decidingFile(site, ["/etc/vscode/policy.json"], "ChatHooks", false),
    "chat.useHooks": decidingFile(site, files, "chat.useHooks", false),
    [`"${place}" under chat.hookFilesLocations`]: files.findLast(
      (file) => asObject(site.settings(file)["chat.hookFilesLocations"])[place] === false,
    ),
  };
  return Object.entries(disabling).flatMap(([setting, file]) => (file ? switchedOff(setting, file) : []));
}

export const wiring: Wiring = {
  programs: ["code", "code-insiders"],
  sharesWith: "copilot",
  folder: (site) => path.join(site.userHome, ".vscode"),
  // VS Code looks in Copilot CLI's usual folder, wherever COPILOT_HOME points.
  hookFiles: (site) => ({
    user: [path.join(site.userHome, ".copilot/hooks/hindcast.json")],
    project: copilot.hookFiles(site).project,
  }),
  obstacles,
  hooks: copilot.hooks,
  coverage: { "built-in": { sees: "some", note: "not the commands inside a task" } },
  notes: { project: "VS Code runs a project's hooks only in a workspace that you have trusted." },
};
