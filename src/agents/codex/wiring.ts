import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { asObject } from "../../base/json.ts";
import { decidingFile, onlyManagedHooks, switchedOff, untrustedFolder } from "../switches.ts";
import { configFolder, inBothScopes, isUnder, TIMEOUT_SECONDS } from "../wiring.ts";
import type { AgentSite, Installation, Obstacle, PlacedHandler, Wiring } from "../wiring.ts";

// Left out: PreModelRequest, which says nothing that PostModelRequest does not.
const EVENTS = `
  SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PostModelRequest
  SubagentStart SubagentStop PreCompact PostCompact Stop Interrupt SessionEnd`;

/** Codex warns of any longer timeout on the events that hold up its exit. */
const HURRIED_EVENTS = ["Interrupt", "SessionEnd"];
const HURRIED_SECONDS = 3;

const SYSTEM = "/etc/codex";
const REQUIREMENTS = `${SYSTEM}/requirements.toml`;

const folder = (site: AgentSite): string => configFolder(site, "CODEX_HOME", ".codex");
const userConfig = (site: AgentSite): string => path.join(folder(site), "config.toml");
const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** Codex trusts a handler by the hash of its definition, as JSON with sorted keys. */
function trustHash(site: AgentSite, file: string, { event, path: place, handler }: PlacedHandler): string {
  const groups = asObject(asObject(site.settings(file).hooks))[event];
  const { matcher } = asObject(Array.isArray(groups) ? groups[Number(place[2])] : undefined);
  const fields = Object.entries({ async: false, timeout: 600, ...handler });
  const hooks = [Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)))];
  const definition = JSON.stringify({ event_name: snakeCase(event), hooks, matcher });
  return `sha256:${createHash("sha256").update(definition).digest("hex")}`;
}

/** Codex follows links in CODEX_HOME, though not in its usual folder. */
function nameInTrust(site: AgentSite, { scope, file }: Installation): string {
  const isMoved = scope === "user" && !!site.env.CODEX_HOME && existsSync(folder(site));
  return isMoved ? path.join(realpathSync(folder(site)), path.basename(file)) : file;
}

function handlerObstacles(site: AgentSite, installation: Installation): Obstacle[] {
  const { file, handlers } = installation;
  const name = nameInTrust(site, installation);
  const states = asObject(asObject(site.settings(userConfig(site)).hooks).state);
  const reviewed = handlers.map((placed) => {
    const state = asObject(states[`${name}:${snakeCase(placed.event)}:${placed.path[2]}:${placed.path[4]}`]);
    return {
      isOff: state.enabled === false,
      isTrusted: state.trusted_hash === trustHash(site, file, placed),
    };
  });
  if (reviewed.some((each) => each.isOff)) {
    return [{ kind: "switched off", step: "Start `codex`, open /hooks and turn hindcast's hooks on." }];
  }
  if (reviewed.every((each) => each.isTrusted)) return [];
  const step = "Start `codex` and trust hindcast's hooks when it asks. Until then it skips them silently.";
  return [{ kind: "awaiting trust", step }];
}

function obstacles(site: AgentSite, installation: Installation): Obstacle[] {
  const { scope } = installation;
  const trustsProject = Object.entries(asObject(site.settings(userConfig(site)).projects)).some(
    ([trusted, project]) => isUnder(site.root, trusted) && asObject(project).trust_level === "trusted",
  );
  const ofProject = trustsProject ? [path.join(site.root, ".codex/config.toml")] : [];
  const layers = [
    `${SYSTEM}/config.toml`,
    userConfig(site),
    ...ofProject,
    `${SYSTEM}/managed_config.toml`,
    REQUIREMENTS,
  ];
  const disabling = decidingFile(site, layers, ["features.hooks", "features.codex_hooks"], false);
  const found = disabling ? [switchedOff("features.hooks", disabling)] : [];
  // An administrator's hooks need nobody's trust.
  if (scope === "managed") return found;
  if (site.settings(REQUIREMENTS).allow_managed_hooks_only === true) {
    return [onlyManagedHooks("allow_managed_hooks_only", REQUIREMENTS, "codex")];
  }
  if (scope === "project" && !trustsProject) found.push(untrustedFolder("codex"));
  return [...found, ...handlerObstacles(site, installation)];
}

export const wiring: Wiring = {
  programs: ["codex"],
  folder,
  hookFiles: inBothScopes(folder, ".codex", "hooks.json"),
  managed: {
    files: () => [REQUIREMENTS, `${SYSTEM}/hooks.json`, `${SYSTEM}/config.toml`],
    // Without this, a user's `features.hooks = false` would switch managed hooks off too.
    header: { features: { hooks: true } },
  },
  obstacles,
  hooks: {
    kind: "command",
    shape: "groups",
    shell: "bash",
    callEvent: "PreToolUse",
    events: () => EVENTS,
    handler: (command, event) => ({
      type: "command",
      command,
      timeout: HURRIED_EVENTS.includes(event) ? HURRIED_SECONDS : TIMEOUT_SECONDS,
    }),
  },
  coverage: { "built-in": { sees: "some", note: "not what is typed into a running shell" } },
};
