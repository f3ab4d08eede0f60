import path from "node:path";
import { asList } from "../../base/json.ts";
import { switchedOff } from "../switches.ts";
import { configFolder, inBothScopes } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, Wiring } from "../wiring.ts";
import source from "./plugin.js?raw";

const folder = (site: AgentSite): string => configFolder(site, "CLINE_DIR", ".cline");

function obstacles(site: AgentSite, { file }: Installation): Obstacle[] {
  const data = site.env.CLINE_DATA_DIR || path.join(folder(site), "data");
  const settings = site.env.CLINE_GLOBAL_SETTINGS_PATH || path.join(data, "settings/global-settings.json");
  const isDisabled = asList(site.settings(settings).disabledPlugins).includes(file);
  return isDisabled ? [switchedOff("hindcast's plugin under disabledPlugins", settings)] : [];
}

export const wiring: Wiring = {
  programs: ["cline"],
  folder,
  hookFiles: inBothScopes(folder, ".cline", "plugins/hindcast.js"),
  obstacles,
  // Its file hooks cannot refuse one call without ending the run.
  hooks: { kind: "plugin", source },
  keepsSkillsIn: ".cline",
};
