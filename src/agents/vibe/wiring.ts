import path from "node:path";
import { asList } from "../../base/json.ts";
import { decidingFile, isTruthy, untrustedFolder } from "../switches.ts";
import { configFolder, inBothScopes, isUnder, TIMEOUT_SECONDS } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, Wiring } from "../wiring.ts";
import { isBefore } from "./version.ts";

// Vibe 2 knows only the first three, and passes over the rest with a warning.
const EVENTS = "pre_tool post_tool post_agent session_start pre_agent notification session_end";
const HOOKS_SINCE = 15;
const RENAMED_IN = 21;
/** Before 2.21, hooks had other names and needed a flag in config.toml. */
const EARLY_EVENTS = "before_tool after_tool post_agent_turn";

const folder = (site: AgentSite): string => configFolder(site, "VIBE_HOME", ".vibe");

const FLAG = "enable_experimental_hooks";
const config = (site: AgentSite): string => path.join(folder(site), "config.toml");

function hasFlag(site: AgentSite): boolean {
  const files = [config(site), path.join(site.root, ".vibe/config.toml")];
  return (
    isTruthy(site.env.VIBE_ENABLE_EXPERIMENTAL_HOOKS) || decidingFile(site, files, FLAG, true) !== undefined
  );
}

/** The early names are added to the present ones, which an upgrade will need. */
function events(site: AgentSite): string {
  return hasFlag(site) || isBefore(site, RENAMED_IN) ? `${EVENTS} ${EARLY_EVENTS}` : EVENTS;
}

function versionStep(site: AgentSite, { handlers }: Installation): string | undefined {
  if (!isBefore(site, RENAMED_IN)) return undefined;
  if (isBefore(site, HOOKS_SINCE)) return `Upgrade Vibe: before 2.${HOOKS_SINCE} it has no hooks for tools.`;
  if (!hasFlag(site))
    return `Upgrade Vibe, or put \`${FLAG} = true\` in ${config(site)}. Without that, this version runs no hook.`;
  const hasEarlyName = handlers.some(({ event }) => event === "before_tool");
  return hasEarlyName
    ? undefined
    : "Run `hindcast connect vibe --write` again: this version has other names for its hooks.";
}

function obstacles(site: AgentSite, installation: Installation): Obstacle[] {
  const step = versionStep(site, installation);
  if (step) return [{ kind: "switched off", step }];
  const { trusted } = site.settings(path.join(folder(site), "trusted_folders.toml"));
  const isTrusted = installation.scope === "user" || asList(trusted).some((each) => isUnder(site.root, each));
  return isTrusted ? [] : [untrustedFolder("vibe")];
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
  notes: { user: `Before version 2.${RENAMED_IN}, Vibe runs hooks only with ${FLAG} in its config.` },
  keepsSkillsIn: ".vibe",
};
