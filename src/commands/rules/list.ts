import * as Schema from "effect/Schema";
import { InputError } from "../../base/errors.ts";
import { tokenLimitCaveat } from "../../connect/token-limits.ts";
import type { Workspace } from "../../home/workspace.ts";
import { describeRule } from "../../rules/describe.ts";
import { compileRules, enforcedRules } from "../../rules/compile.ts";
import {
  libraryEntries,
  libraryIds,
  libraryPacks,
  libraryRules,
  PROTECTING_RULE,
} from "../../rules/library.ts";
import { mergeRules } from "../../rules/merge.ts";
import { didYouMean } from "../../rules/problem.ts";
import type { RuleDefinition } from "../../rules/rule-file.ts";
import { rulesHere, type RulesHere } from "./here.ts";
import type { ListedRule, RuleList } from "./result.schema.ts";
import { operation } from "../shared/operation.ts";
import { Switch, Text, Texts } from "../shared/options.ts";

export const RuleSelection = Schema.Struct({
  /** Rules or packs, in force or in the library. By default, all that are in force. */
  ids: Texts,
  /** All of the library instead. */
  library: Switch,
  /** A rule file to use in place of the project's. */
  rules: Text,
});
export type RuleSelection = typeof RuleSelection.Type;

function listed(rule: RuleDefinition): ListedRule {
  return { id: rule.id, action: rule.action ?? "deny", summary: rule.why ?? describeRule(rule), rule };
}

function inForce({ files, mode }: RulesHere): ListedRule[] {
  const enforced = new Set(enforcedRules(compileRules(files), mode).map((rule) => rule.id));
  return mergeRules(files).map(({ definition, scope }) => {
    const { id } = definition;
    const isIdle =
      mode === "off" || definition.mode === "off" || (id === PROTECTING_RULE && !definition.mode);
    return { ...listed(definition), scope, mode: enforced.has(id) ? "enforce" : isIdle ? "off" : "observe" };
  });
}

export function noSuchRule(id: string, known: readonly string[]): InputError {
  const hint = didYouMean(
    id,
    [...known, ...libraryIds()],
    "`hindcast rules list --library` shows the library.",
  );
  return new InputError(`There is no rule or pack \`${id}\`; ${hint}`);
}

export function chosenRules(here: RulesHere, { ids = [], library }: RuleSelection): ListedRule[] {
  const rules = new Map(inForce(here).map((rule) => [rule.id, rule]));
  const asHere = (rule: RuleDefinition): ListedRule => rules.get(rule.id) ?? listed(rule);
  if (ids.length === 0)
    return library ? libraryEntries().map(({ rule }) => asHere(rule)) : [...rules.values()];
  const chosen = ids.flatMap((id) => {
    const found = rules.get(id) ?? libraryRules(id)?.map(asHere);
    if (!found) throw noSuchRule(id, [...rules.keys()]);
    return found;
  });
  return [...new Map(chosen.map((rule) => [rule.id, rule])).values()];
}

/** Gives the rules back, after a warning if one of them is shown as enforced but cannot be under every agent. */
export function withCaveats(rules: ListedRule[], { warn }: Workspace): ListedRule[] {
  const caveat = tokenLimitCaveat(rules.filter(({ mode }) => mode === "enforce").map(({ rule }) => rule));
  if (caveat) warn(caveat);
  return rules;
}

export const listRules = operation(RuleSelection, async (options, workspace): Promise<RuleList> => {
  const here = await rulesHere(workspace, options.rules);
  if (here.files.some(({ rules }) => rules.some(({ from }) => from)))
    await (await import("../suggest/stale.ts")).warnOfStaleRules(here, workspace);
  const packs = libraryPacks().map((pack) => ({ ...pack, rules: pack.rules.map((rule) => rule.id) }));
  return {
    mode: here.mode,
    files: here.files.flatMap(({ scope, path, uses = [] }) =>
      path ? [path, ...uses].map((one) => ({ scope, path: one })) : [],
    ),
    rules: withCaveats(chosenRules(here, options), workspace),
    packs: options.library && !options.ids?.length ? packs : undefined,
  };
});
