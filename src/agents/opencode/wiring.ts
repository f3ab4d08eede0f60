import path from "node:path";
import { configFolder, type AgentSite, type Wiring } from "../wiring.ts";
import source from "./plugin.js?raw";

const folder = (site: AgentSite): string =>
  path.join(configFolder(site, "XDG_CONFIG_HOME", ".config"), "opencode");

/** OpenCode loads plugins from its usual folder as well as from the one that the variable names. */
function userFolders(site: AgentSite): string[] {
  const named = site.env.OPENCODE_CONFIG_DIR ? [configFolder(site, "OPENCODE_CONFIG_DIR", "")] : [];
  return [...named, folder(site)];
}

export const wiring: Wiring = {
  programs: ["opencode"],
  folder,
  hookFiles: (site) => ({
    user: userFolders(site).map((each) => path.join(each, "plugins/hindcast.js")),
    project: [path.join(site.root, ".opencode/plugins/hindcast.js")],
  }),
  hooks: { kind: "plugin", source },
};
