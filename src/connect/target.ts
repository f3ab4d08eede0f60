import { agentByKey, AGENTS } from "../agents/list.ts";
import type { HookScope, AgentSite, Wiring } from "../agents/wiring.ts";
import { InputError } from "../base/errors.ts";
import { realPathOf } from "./config-file.ts";

/** One agent at one scope. */
export interface HookTarget {
  readonly key: string;
  readonly title: string;
  readonly wiring: Wiring;
  readonly scope: HookScope;
  /** The file that connect writes. */
  readonly file: string;
  /** That file, and the others in which a person may have put the entry. */
  readonly files: readonly string[];
}

export const AGENT_KEYS = AGENTS.map(({ key }) => key);

const titleOf = (key: string): string => agentByKey(key)?.title ?? key;

/** Takes keys in any letter case, and each once. */
export function agentKeys(names: readonly string[]): string[] {
  const unknown = names.find((name) => !AGENT_KEYS.includes(name.toLowerCase()));
  if (unknown !== undefined) {
    throw new InputError(`There is no agent "${unknown}"; the agents are ${AGENT_KEYS.join(", ")}.`);
  }
  return [...new Set(names.map((name) => name.toLowerCase()))];
}

/** The home folder cannot be connected as a project, because its settings there would be the user's. */
export function isHomeFolder(site: AgentSite): boolean {
  return realPathOf(site.root) === realPathOf(site.userHome);
}

/** Undefined where the agent has no such scope, or no file for it apart from the user's. */
function targetOf(key: string, scope: HookScope, site: AgentSite): HookTarget | undefined {
  const wiring = AGENTS.find((agent) => agent.key === key)?.wiring;
  const all = wiring?.hookFiles(site);
  const [file] = all?.[scope] ?? [];
  if (!wiring || !all || !file) return undefined;
  const isUsersFile = (each: string): boolean => realPathOf(each) === realPathOf(file);
  if (scope === "project" && (isHomeFolder(site) || all.user.some(isUsersFile))) return undefined;
  return { key, title: titleOf(key), wiring, scope, file, files: all[scope] };
}

export function targetsOf(keys: readonly string[], scope: HookScope, site: AgentSite): HookTarget[] {
  return keys.flatMap((key) => targetOf(key, scope, site) ?? []);
}

/** As `targetsOf`, but refuses a scope that cannot be had. */
export function requireTargets(keys: readonly string[], scope: HookScope, site: AgentSite): HookTarget[] {
  if (scope === "project" && isHomeFolder(site)) {
    throw new InputError(
      "In your home folder, a project's settings are your own. Run this in a project, or drop --project.",
    );
  }
  const lacking = keys.find((key) => !targetOf(key, scope, site));
  if (lacking)
    throw new InputError(`${titleOf(lacking)} has no project settings of its own here; drop --project.`);
  return targetsOf(keys, scope, site);
}

export const scopeOf = (options: { readonly project?: boolean | undefined }): HookScope =>
  options.project ? "project" : "user";

export const scopeFlag = (scope: HookScope): string => (scope === "project" ? " --project" : "");
