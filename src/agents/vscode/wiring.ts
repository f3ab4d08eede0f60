import path from "node:path";
import { wiring as copilot } from "../copilot/wiring.ts";
import type { Wiring } from "../wiring.ts";

export const wiring: Wiring = {
  programs: ["code", "code-insiders"],
  sharesWith: "copilot",
  folder: (site) => path.join(site.userHome, ".vscode"),
  // VS Code looks in Copilot CLI's usual folder, wherever COPILOT_HOME points.
  hookFiles: (site) => ({
    user: [path.join(site.userHome, ".copilot/hooks/hindcast.json")],
    project: copilot.hookFiles(site).project,
  }),
  hooks: copilot.hooks,
  coverage: { "built-in": { sees: "some", note: "not the commands inside a task" } },
  notes: { project: "VS Code runs a project's hooks only in a workspace that you have trusted." },
};
