// Droid takes hooks from settings.json and from hooks.json. For each event that hooks.json has, it ignores the other.
import path from "node:path";
import { asList, asObject, type Json } from "../../base/json.ts";
import { onlyManagedHooks, switchedOff, systemFolder } from "../switches.ts";
import { configFolder, type AgentSite, type Installation, type Obstacle, type Wiring } from "../wiring.ts";

const EVENTS = `
  SessionStart UserPromptSubmit PreToolUse PostToolUse Notification SubagentStop PreCompact Stop SessionEnd`;

const folder = (site: AgentSite): string =>
  path.join(configFolder(site, "FACTORY_HOME_OVERRIDE", ""), ".factory");
const projectFolder = (site: AgentSite): string => path.join(site.root, ".factory");
const isBare = (file: string): boolean => path.basename(file) === "hooks.json";
const beside = (file: string, name: string): string => path.join(path.dirname(file), name);

function hooksIn(site: AgentSite, file: string): Readonly<Record<string, Json | undefined>> {
  return isBare(file) ? site.settings(file) : asObject(site.settings(file).hooks);
}

const eventsIn = (site: AgentSite, file: string): string[] =>
  Object.entries(hooksIn(site, file)).flatMap(([event, groups]) => (Array.isArray(groups) ? [event] : []));

/** The entry goes where the person keeps their hooks. */
function filesIn(site: AgentSite, own: string): string[] {
  const [bare, settings] = [path.join(own, "hooks.json"), path.join(own, "settings.json")];
  return eventsIn(site, bare).length > 0 ? [bare, settings] : [settings, bare];
}

function refusal(site: AgentSite, file: string): string | undefined {
  if (!isBare(file)) return undefined;
  const settings = beside(file, "settings.json");
  const isPersons = (group: Json): boolean => !JSON.stringify(group).includes("hindcast-hook");
  const hidden = eventsIn(site, settings).filter(
    (event) =>
      !eventsIn(site, file).includes(event) && asList(hooksIn(site, settings)[event]).some(isPersons),
  );
  if (hidden.length === 0) return undefined;
  return `Droid would stop running your ${hidden.join(", ")} hooks in ${settings}. Move them to ${file} first.`;
}

function obstacles(site: AgentSite, { file }: Installation): Obstacle[] {
  const managed = path.join(systemFolder("factory", "Factory"), "settings.json");
  if (site.settings(managed).allowManagedHooksOnly === true)
    return [onlyManagedHooks("allowManagedHooksOnly", managed)];
  const all = [managed, ...[folder(site), projectFolder(site)].flatMap((own) => filesIn(site, own))];
  const found = all
    .filter((each) => hooksIn(site, each).hooksDisabled === true)
    .map((each) => switchedOff("hooksDisabled", each));
  const bare = beside(file, "hooks.json");
  if (file !== bare && eventsIn(site, bare).includes("PreToolUse")) {
    found.push({
      kind: "switched off",
      step: `Run \`hindcast connect droid --write\` again: ${bare} now hides this entry.`,
    });
  }
  return found;
}

export const wiring: Wiring = {
  programs: ["droid"],
  folder,
  hookFiles: (site) => ({ user: filesIn(site, folder(site)), project: filesIn(site, projectFolder(site)) }),
  refusal,
  obstacles,
  hooks: {
    kind: "command",
    shape: "groups",
    isBare,
    shell: "sh",
    tolerates: ["comments"],
    callEvent: "PreToolUse",
    events: () => EVENTS,
  },
  keepsSkillsIn: ".factory",
};
