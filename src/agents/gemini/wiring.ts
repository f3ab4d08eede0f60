import path from "node:path";
import { asList, asObject } from "../../base/json.ts";
import {
  configFolder,
  inBothScopes,
  isUnder,
  switchedOff,
  TIMEOUT_SECONDS,
  untrustedFolder,
} from "../wiring.ts";
import type { Installation, Obstacle, AgentSite, Wiring } from "../wiring.ts";

// Left out: AfterModel, which fires for each stream chunk; BeforeModel and BeforeToolSelection, which
// carry the whole conversation; PreCompress, which fires before every request with nothing compressed.
const EVENTS = "SessionStart BeforeAgent BeforeTool AfterTool Notification AfterAgent SessionEnd";
const NAME = "hindcast";

const folder = (site: AgentSite): string => path.join(configFolder(site, "GEMINI_CLI_HOME", ""), ".gemini");
const hookFiles = inBothScopes(folder, ".gemini", "settings.json");

/** Undefined where the person has not yet been asked. The longest matching entry decides. */
function trustsFolder(site: AgentSite): boolean | undefined {
  const { security } = site.settings(path.join(folder(site), "settings.json"));
  if (asObject(asObject(security).folderTrust).enabled === false) return true;
  if (site.env.GEMINI_CLI_TRUST_WORKSPACE === "true") return true;
  const [deciding] = Object.entries(site.settings(path.join(folder(site), "trustedFolders.json")))
    .filter(([named, level]) => isUnder(site.root, level === "TRUST_PARENT" ? path.dirname(named) : named))
    .sort(([a], [b]) => b.length - a.length);
  return deciding && deciding[1] !== "DO_NOT_TRUST";
}

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const { user, project } = hookFiles(site);
  const files = [...user, ...project];
  const configIn = (file: string): Record<string, unknown> => asObject(site.settings(file).hooksConfig);
  const deciding = files.findLast((file) => configIn(file).enabled !== undefined);
  const found = files
    .filter((file) => asList(configIn(file).disabled).includes(NAME))
    .map((file) => switchedOff(`"${NAME}" under hooksConfig.disabled`, file));
  if (deciding && configIn(deciding).enabled === false)
    found.push(switchedOff("hooksConfig.enabled", deciding));
  if (!(trustsFolder(site) ?? scope === "user")) found.push(untrustedFolder("gemini"));
  return found;
}

export const wiring: Wiring = {
  programs: ["gemini"],
  folder,
  hookFiles,
  obstacles,
  hooks: {
    kind: "command",
    shape: "groups",
    shell: "bash",
    blocksWhenMissing: true,
    tolerates: ["comments"],
    callEvent: "BeforeTool",
    events: () => EVENTS,
    handler: (command) => ({ name: NAME, type: "command", command, timeout: TIMEOUT_SECONDS * 1000 }),
  },
  coverage: { hosted: { sees: "some", note: "a search or fetch, but not the pages that it reads" } },
  notes: { user: "Gemini CLI runs no hooks in a folder that you have not trusted." },
};
