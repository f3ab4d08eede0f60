import path from "node:path";
import { asList } from "../../base/json.ts";
import { configFolder, inBothScopes, isUnder, TIMEOUT_SECONDS, untrustedFolder } from "../wiring.ts";
import type { Installation, Obstacle, AgentSite, Wiring } from "../wiring.ts";

// Vibe 2 knows only the first three, and passes over the rest with a warning.
const EVENTS = "pre_tool post_tool post_agent session_start pre_agent notification session_end";
/** Before 2.21, hooks had other names and needed a flag in config.toml. */
const EARLY_EVENTS = "before_tool after_tool post_agent_turn";

const folder = (site: AgentSite): string => configFolder(site, "VIBE_HOME", ".vibe");

/** The early names are added to the present ones, since the flag may have outlived the version that needed it. */
function events(site: AgentSite): string {
  const isEarly = site.settings(path.join(folder(site), "config.toml")).enable_experimental_hooks === true;
  return isEarly ? `${EVENTS} ${EARLY_EVENTS}` : EVENTS;
}

function obstacles(site: AgentSite, { scope }: Installation): Obstacle[] {
  const { trusted } = site.settings(path.join(folder(site), "trusted_folders.toml"));
  if (scope === "user" || asList(trusted).some((each) => isUnder(site.root, each))) return [];
  return [untrustedFolder("vibe")];
}

export const wiring: Wiring = {
  programs: ["vibe"],
  folder,
  hookFiles: inBothScopes(folder, ".vibe", "hooks.toml"),
  obstacles,
  hooks: {
    kind: "command",
    shape: "flat",
    shell: "sh",
    callEvent: "pre_tool",
    events,
    handler: (command, event) => ({
      name: `hindcast-${event.replaceAll("_", "-")}`,
      type: event,
      command,
      timeout: TIMEOUT_SECONDS,
    }),
  },
  keepsSkillsIn: ".vibe",
};
