// Reading the settings by which an agent's hooks are switched off, and saying what to do about each.
import { readdirSync } from "node:fs";
import path from "node:path";
import { asList, asObject, type Json } from "../base/json.ts";
import type { AgentSite, Obstacle } from "./wiring.ts";

/** Where an administrator keeps an agent's settings for the whole machine. */
export function systemFolder(linux: string, macos: string): string {
  return process.platform === "darwin" ? `/Library/Application Support/${macos}` : `/etc/${linux}`;
}

/** The JSON files of a drop-in folder, in the order in which they apply. */
export function dropIns(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(".json") && !name.startsWith("."));
    return names.sort().map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}

/** `key` may be a path, such as `features.hooks`, or one key with dots in it. */
function settingIn(site: AgentSite, file: string, key: string): Json | undefined {
  const settings = site.settings(file);
  return (
    settings[key] ?? key.split(".").reduce<Json | undefined>((value, step) => asObject(value)[step], settings)
  );
}

/** The last of the files that sets any of the keys decides. Gives that file if it sets one to `value`. */
export function decidingFile(
  site: AgentSite,
  files: readonly string[],
  keys: string | readonly string[],
  value: Json,
): string | undefined {
  const setIn = (file: string): Json | undefined =>
    [keys]
      .flat()
      .map((key) => settingIn(site, file, key))
      .find((found) => found !== undefined);
  const file = files.findLast((each) => setIn(each) !== undefined);
  return file !== undefined && setIn(file) === value ? file : undefined;
}

export function switchedOff(setting: string, file: string): Obstacle {
  return { kind: "switched off", step: `Remove ${setting} from ${file}: it turns the hooks off.` };
}

export const isTruthy = (value: Json | undefined): boolean => /^(?:1|true|yes|on)$/i.test(String(value));

export function offInEnvironment(site: AgentSite, ...variables: string[]): Obstacle[] {
  return variables
    .filter((name) => isTruthy(site.env[name]))
    .map((name) => switchedOff(name, "your environment"));
}

/** `key` names the agent if `connect --managed` has an entry for it. */
export function onlyManagedHooks(setting: string, file: string, key?: string): Obstacle {
  const entry = key ? `the entry that \`hindcast connect ${key} --managed\` prints` : "hindcast's";
  return {
    kind: "switched off",
    step: `${setting} in ${file} lets only an administrator's hooks run. Ask yours to add ${entry}.`,
  };
}

/** Claude Code and Copilot CLI have the same two settings by which an administrator shuts out a user's hooks. */
export function managedLocks(site: AgentSite, files: readonly string[], key?: string): Obstacle[] {
  const strict = "strictPluginOnlyCustomization";
  const locking = {
    allowManagedHooksOnly: decidingFile(site, files, "allowManagedHooksOnly", true),
    [strict]:
      decidingFile(site, files, strict, true) ??
      files.find((file) => asList(site.settings(file)[strict]).includes("hooks")),
  };
  return Object.entries(locking).flatMap(([setting, file]) =>
    file ? onlyManagedHooks(setting, file, key) : [],
  );
}

export function untrustedFolder(program: string): Obstacle {
  return { kind: "awaiting trust", step: `Start \`${program}\` in this project and trust the folder.` };
}
