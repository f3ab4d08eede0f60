import path from "node:path";
import { asList, asObject } from "../../base/json.ts";
import { decidingFile, switchedOff, untrustedFolder } from "../switches.ts";
import { configFolder, inBothScopes, TIMEOUT_SECONDS } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, Wiring } from "../wiring.ts";
import { layeredSettings, trustsFolder } from "./settings.ts";

// Left out: AfterModel, which fires for each stream chunk; BeforeModel and BeforeToolSelection, which
// carry the whole conversation; PreCompress, which fires before every request with nothing compressed.
const EVENTS = "SessionStart BeforeAgent BeforeTool AfterTool Notification AfterAgent SessionEnd";
const NAME = "hindcast";

const folder = (site: AgentSite): string => path.join(configFolder(site, "GEMINI_CLI_HOME", ""), ".gemini");
const hookFiles = inBothScopes(folder, ".gemini", "settings.json");

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const files = layeredSettings(site, hookFiles(site), {
    variable: "GEMINI_CLI",
    linux: "gemini-cli",
    macos: "GeminiCli",
  });
  const found = files
    .filter((file) => asList(asObject(site.settings(file).hooksConfig).disabled).includes(NAME))
    .map((file) => switchedOff(`"${NAME}" under hooksConfig.disabled`, file));
  const disabling = decidingFile(site, files, "hooksConfig.enabled", false);
  if (disabling) found.push(switchedOff("hooksConfig.enabled", disabling));

  // A project cannot vouch for itself.
  const outside = files.filter(
    (file) => !hookFiles(site).project.includes(file) || site.root === site.userHome,
  );
  const trustsAll =
    site.env.GEMINI_CLI_TRUST_WORKSPACE === "true" ||
    decidingFile(site, outside, "security.folderTrust.enabled", false);
  const trusted = site.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || path.join(folder(site), "trustedFolders.json");
  if (!trustsAll && !(trustsFolder(site, trusted) ?? scope === "user")) found.push(untrustedFolder("gemini"));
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
