import path from "node:path";
import { asList } from "../../base/json.ts";
import { switchedOff, untrustedFolder } from "../switches.ts";
import { configFolder, inBothScopes, isUnder } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, Wiring } from "../wiring.ts";
import source from "./plugin.js?raw";

/** `pi config` turns an extension off with `-path`. A person may also exclude it, or all, with `!glob`. */
const EXCLUSION = /^[-!](?:.*\/)?hindcast(?:\.js|\.?\*)$|^!(?:extensions\/|\*\*\/)?\*+(?:\.js)?$/;

const folder = (site: AgentSite): string => configFolder(site, "PI_CODING_AGENT_DIR", ".pi/agent");

/** The nearest folder with a saved decision decides. */
function trustsProject(site: AgentSite): boolean {
  const [nearest] = Object.entries(site.settings(path.join(folder(site), "trust.json")))
    .filter(([named, decision]) => typeof decision === "boolean" && isUnder(site.root, named))
    .sort(([a], [b]) => b.length - a.length);
  return nearest
    ? nearest[1] === true
    : site.settings(path.join(folder(site), "settings.json")).defaultProjectTrust === "always";
}

function obstacles(site: AgentSite, { scope, file }: Installation): Obstacle[] {
  const settings = path.join(file, "../../settings.json");
  const exclusion = asList(site.settings(settings).extensions).find((entry) => EXCLUSION.test(String(entry)));
  if (exclusion) return [switchedOff(`"${exclusion}" under extensions`, settings)];
  return scope === "project" && !trustsProject(site) ? [untrustedFolder("pi")] : [];
}

export const wiring: Wiring = {
  // Other programs are called `pi` too, so only its folder shows that it is installed.
  programs: [],
  folder,
  hookFiles: inBothScopes(folder, ".pi", "extensions/hindcast.js"),
  obstacles,
  hooks: { kind: "plugin", source },
};
