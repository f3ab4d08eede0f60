// The packaged rules. They are checked by the tests, so they are not validated again at each start.
import { AGENTS } from "../agents/list.ts";
import conventions from "./library/conventions.yaml";
import databases from "./library/databases.yaml";
import files from "./library/files.yaml";
import git from "./library/git.yaml";
import infrastructure from "./library/infrastructure.yaml";
import network from "./library/network.yaml";
import packages from "./library/packages.yaml";
import recommended from "./library/recommended.yaml";
import secrets from "./library/secrets.yaml";
import stakes from "./library/stakes.yaml";
import system from "./library/system.yaml";
import taint from "./library/taint.yaml";
import workflow from "./library/workflow.yaml";
import protection from "./library/protect-hindcast.yaml";
import { SECRET_FILES } from "../shell/secret-files.ts";
import { SECRET_FILES_NAME } from "./named-lists.ts";
import { withParametersFilled } from "./parameters.ts";
import { formOf } from "./pattern/keys.ts";
import { listOf, type OneOrMany, type RuleDefinition } from "./rule-file.ts";

export interface Pack {
  readonly id: string;
  readonly description: string;
  /** Its own, and those that it takes from other packs. */
  readonly rules: readonly RuleDefinition[];
}

interface PackFile {
  readonly description: string;
  readonly use?: readonly string[];
  readonly rules?: readonly RuleDefinition[];
}

export const RECOMMENDED = "recommended";
export const CONVENTIONS = "conventions";
export const PROTECTING_RULE = "protect-hindcast";

/** Adds the agents' hook files to the files that the rule keeps from being written. */
function withAgentFiles(pack: PackFile): PackFile {
  const globs = AGENTS.flatMap(({ protectedFiles }) => Object.entries(protectedFiles)).map(
    ([folder, files]) => `${folder}/${files.length > 1 ? `{${files.join()}}` : files.join()}`,
  );
  const rules = pack.rules?.map((rule) => ({
    ...rule,
    match: listOf(rule.match).map((pattern) =>
      pattern.writes ? { writes: [...listOf(pattern.writes), ...globs] } : pattern,
    ),
  }));
  return { ...pack, rules };
}

const FILES = new Map(
  Object.entries({
    recommended,
    stakes,
    git,
    files,
    secrets,
    network,
    taint,
    workflow,
    [CONVENTIONS]: conventions,
    infrastructure,
    databases,
    packages,
    system,
    [PROTECTING_RULE]: withAgentFiles(protection as PackFile),
  }) as [string, PackFile][],
);

/** Writes `$secret-files` out, so that a stored rule keeps its meaning when the list changes. */
export function withSecretFiles(rule: RuleDefinition): RuleDefinition {
  const text = JSON.stringify(rule);
  if (!text.includes(SECRET_FILES_NAME)) return rule;
  return JSON.parse(text, (key, value: OneOrMany<string>) =>
    formOf(key) === "paths"
      ? listOf(value).flatMap((glob) => (glob === SECRET_FILES_NAME ? SECRET_FILES : [glob]))
      : value,
  ) as RuleDefinition;
}

/** The rules of a pack, or one rule, with their placeholders still in them. */
export function libraryTemplates(id: string): RuleDefinition[] | undefined {
  const file = FILES.get(id);
  if (file)
    return [...(file.use ?? []).flatMap((used) => libraryTemplates(used) ?? []), ...(file.rules ?? [])];
  const rule = [...FILES.values()].flatMap(({ rules = [] }) => rules).find((one) => one.id === id);
  return rule && [rule];
}

function ready(template: RuleDefinition): RuleDefinition {
  return withSecretFiles(withParametersFilled(template));
}

/** The rules of a pack, or the one rule, with this id. */
export function libraryRules(id: string): RuleDefinition[] | undefined {
  return libraryTemplates(id)?.map(ready);
}

export function libraryPacks(): Pack[] {
  return [...FILES].map(([id, { description }]) => ({ id, description, rules: libraryRules(id) ?? [] }));
}

/** Every rule once, with the pack that defines it. */
export function libraryEntries(): { pack: string; rule: RuleDefinition }[] {
  return [...FILES].flatMap(([pack, { rules = [] }]) => rules.map((rule) => ({ pack, rule: ready(rule) })));
}

/** The ids of all packs and rules. */
export function libraryIds(): string[] {
  return [
    ...new Set([...FILES].flatMap(([pack, { rules = [] }]) => [pack, ...rules.map((rule) => rule.id)])),
  ];
}
