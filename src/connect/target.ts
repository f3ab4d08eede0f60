import type { SupportedAgent } from "../agents/agent.ts";
import { AGENTS } from "../agents/list.ts";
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

interface ScopeOptions {
  readonly project?: boolean | undefined;
  readonly managed?: boolean | undefined;
}

export const AGENT_KEYS = AGENTS.map(({ key }) => key);

const agentsNamed = (keys: readonly string[]): SupportedAgent[] =>
  keys.flatMap((key) => AGENTS.filter((agent) => agent.key === key));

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

/** Leaves out an agent that has no such scope, or no file for it apart from the user's. */
export function targetsOf(scope: HookScope, site: AgentSite, keys = AGENT_KEYS): HookTarget[] {
  if (scope === "project" && isHomeFolder(site)) return [];
  return agentsNamed(keys).flatMap(({ key, title, wiring }) => {
    const all = {
      ...wiring.hookFiles(site),
      managed: scope === "managed" ? (wiring.managed?.files(site) ?? []) : [],
    };
    const [file] = all[scope];
    if (!file) return [];
    const isUsers = scope === "project" && all.user.some((each) => realPathOf(each) === realPathOf(file));
    return isUsers ? [] : [{ key, title, wiring, scope, file, files: all[scope] }];
  });
}

/** The agents that a command names. Refuses a scope that cannot be had. */
export function namedTargets(
  options: ScopeOptions & { readonly agents?: readonly string[] },
  site: AgentSite,
): HookTarget[] {
  const keys = agentKeys(options.agents ?? []);
  if (options.project && isHomeFolder(site)) {
    throw new InputError(
      "In your home folder, a project's settings are your own. Run this in a project, or drop --project.",
    );
  }
  const targets = targetsOf(scopeOf(options), site, keys);
  const lacking = agentsNamed(keys).find(({ key }) => !targets.some((target) => target.key === key));
  if (lacking && options.managed) {
    const others = targetsOf("managed", site).map(({ title }) => title);
    throw new InputError(`There is no managed entry for ${lacking.title}, only for ${others.join(" and ")}.`);
  }
  if (lacking)
    throw new InputError(`${lacking.title} has no project settings of its own here; drop --project.`);
  return targets;
}

export function scopeOf({ project, managed }: ScopeOptions): HookScope {
  return managed ? "managed" : project ? "project" : "user";
}

export const scopeFlag = (scope: HookScope): string => (scope === "project" ? " --project" : "");
