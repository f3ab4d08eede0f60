import { configFolder, inBothScopes, type AgentSite, type Wiring } from "../wiring.ts";
import source from "./plugin.js?raw";

const folder = (site: AgentSite): string => configFolder(site, "CLINE_DIR", ".cline");

export const wiring: Wiring = {
  programs: ["cline"],
  folder,
  hookFiles: inBothScopes(folder, ".cline", "plugins/hindcast.js"),
  // Its file hooks cannot refuse one call without ending the run.
  hooks: { kind: "plugin", source },
  keepsSkillsIn: ".cline",
};
