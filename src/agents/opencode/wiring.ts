import path from "node:path";
import { asList } from "../../base/json.ts";
import { offInEnvironment, switchedOff } from "../switches.ts";
import { configFolder, type AgentSite, type Installation, type Obstacle, type Wiring } from "../wiring.ts";
import source from "./plugin.js?raw";

const folder = (site: AgentSite): string =>
  path.join(configFolder(site, "XDG_CONFIG_HOME", ".config"), "opencode");

/** OpenCode loads plugins from its usual folder as well as from the one that the variable names. */
function userFolders(site: AgentSite): string[] {
  const named = site.env.OPENCODE_CONFIG_DIR ? [configFolder(site, "OPENCODE_CONFIG_DIR", "")] : [];
  return [...named, folder(site)];
}

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const folders = [...userFolders(site), site.root, path.join(site.root, ".opencode")];
  const configs = folders.flatMap((each) =>
    ["opencode.json", "opencode.jsonc"].map((name) => path.join(each, name)),
  );
  // Version 2 drops a plugin whose id, after a minus sign, is in a config's list.
  const dropping = configs.filter((file) => asList(site.settings(file).plugins).includes("-hindcast"));
  return [
    ...dropping.map((file) => switchedOff('"-hindcast" under plugins', file)),
    ...offInEnvironment(
      site,
      "OPENCODE_PURE",
      ...(scope === "project" ? ["OPENCODE_DISABLE_PROJECT_CONFIG"] : []),
    ),
  ];
}

export const wiring: Wiring = {
  programs: ["opencode"],
  folder,
  hookFiles: (site) => ({
    user: userFolders(site).map((each) => path.join(each, "plugins/hindcast.js")),
    project: [path.join(site.root, ".opencode/plugins/hindcast.js")],
  }),
  obstacles,
  hooks: { kind: "plugin", source },
};
