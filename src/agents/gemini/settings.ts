// Gemini CLI's layers of settings and its trusted folders. Qwen Code, which grew out of it, has the same.
import path from "node:path";
import { systemFolder } from "../switches.ts";
import { isUnder, type AgentSite, type HookFiles } from "../wiring.ts";

interface SystemNames {
  /** What the variables that move the two system files begin with. */
  readonly variable: string;
  readonly linux: string;
  readonly macos: string;
}

/** From the weakest to the strongest. */
export function layeredSettings(site: AgentSite, { user, project }: HookFiles, names: SystemNames): string[] {
  const { env } = site;
  const system =
    env[`${names.variable}_SYSTEM_SETTINGS_PATH`] ||
    path.join(systemFolder(names.linux, names.macos), "settings.json");
  const defaults =
    env[`${names.variable}_SYSTEM_DEFAULTS_PATH`] || path.join(path.dirname(system), "system-defaults.json");
  return [defaults, ...user, ...project, system];
}

/** Undefined where the person has not yet been asked. The longest matching entry of the file decides. */
export function trustsFolder(site: AgentSite, file: string): boolean | undefined {
  const [deciding] = Object.entries(site.settings(file))
    .filter(([named, level]) => isUnder(site.root, level === "TRUST_PARENT" ? path.dirname(named) : named))
    .sort(([a], [b]) => b.length - a.length);
  return deciding && deciding[1] !== "DO_NOT_TRUST";
}
