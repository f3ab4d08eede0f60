import { entryOf } from "../../base/collections.ts";
import { stringify } from "yaml";
import type { Rule, RuleSet } from "../../rules/compile.ts";
import type { Subject } from "../../replay/loop.ts";
import { diffParts } from "./diff.ts";
import type { RuleDiff } from "./types.ts";

type Definitions = ReadonlyMap<string, string>;

function yamlOf({ definition, mode }: Rule): string {
  return stringify(
    { ...definition, mode, examples: undefined },
    { aliasDuplicateObjects: false, lineWidth: 0 },
  );
}

/** Each rule as YAML, by its id. Its examples change nothing that it does, and are left out. */
function definitionsOf({ rules }: RuleSet): Definitions {
  return new Map(rules.map((rule) => [rule.id, yamlOf(rule)]));
}

/** The ids that mean the same in every rule set that has them. */
export function agreedDefinitions(ruleSets: readonly RuleSet[]): Definitions {
  const spellings = new Map<string, Set<string>>();
  for (const ruleSet of new Set(ruleSets)) {
    for (const [id, text] of definitionsOf(ruleSet)) entryOf(spellings, id, () => new Set()).add(text);
  }
  return new Map([...spellings].flatMap(([id, [text, other]]) => (text && !other ? [[id, text]] : [])));
}

function changeOf(id: string, before: string | undefined, after: string | undefined): RuleDiff {
  const change = before === undefined ? "added" : after === undefined ? "removed" : "changed";
  return { id, change, parts: diffParts(before ?? "", after ?? "") };
}

export function ruleChangesOf(subjects: readonly Subject[]): RuleDiff[] {
  const changes = new Map<string, RuleDiff>();
  for (const { rules, baseline } of subjects) {
    if (!baseline) continue;
    const before = definitionsOf(baseline);
    const after = definitionsOf(rules);
    for (const id of new Set([...after.keys(), ...before.keys()])) {
      const [old, next] = [before.get(id), after.get(id)];
      if (old !== next) entryOf(changes, JSON.stringify([old, next]), () => changeOf(id, old, next));
    }
  }
  return [...changes.values()];
}
