import type { Event } from "../../event/event.schema.ts";
import { entryOf } from "../../base/collections.ts";
import { asList, type JsonObject } from "../../base/json.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { shortDigest } from "../../home/home.ts";
import { PROJECT } from "../../log/log.ts";
import { compileRules, isEnforced, withDefaults } from "../../rules/compile.ts";
import { isProjects, type RuleFile } from "../../rules/rule-file.ts";
import type { Rule, RuleSet } from "../../rules/rule-set.ts";
import { appendNote } from "../notes.ts";
import type { GoodRules } from "../../home/rule-files.ts";
import type { Store } from "../store.ts";

/** What a `rules` event holds: the files' text, and their rules with the library's spelled out. */
export interface RulesRecord {
  readonly key: string;
  readonly payload: JsonObject;
}

/** Rules, and the keys under which their folds are kept. */
export interface FoldedRules {
  readonly ruleSet: RuleSet;
  readonly key: string;
  /** Changes only with the project-wide rules, whose state is the costly one to derive again. */
  readonly projectKey: string;
  /** False in the `rules` events of the first release, whose hook folded live events alone. */
  readonly seesImports: boolean;
}

export interface RulesInForce extends RulesRecord, FoldedRules {
  /** Without the project's, whose effort has a cap of its own. */
  usersRules(): RuleSet;
  enforcedIn(mode: Mode): FoldedRules;
}

function compiled(record: RulesRecord, files: readonly RuleFile[]): RulesInForce {
  const seesImports = record.payload.seesImports === true;
  const folded = (ruleSet: RuleSet, key: string): FoldedRules => {
    return {
      ruleSet,
      key,
      projectKey: shortDigest(`${seesImports} ${ruleSet.projectStateKey}`),
      seesImports,
    };
  };
  const all = folded(compileRules(files), record.key);
  const enforced = new Map<Mode, FoldedRules>();
  return {
    ...record,
    ...all,
    usersRules: () => compileRules(files.filter(({ scope }) => !isProjects(scope) && scope !== "visited")),
    enforcedIn: (mode) =>
      entryOf(enforced, mode, () => {
        const keep = (rule: Rule): boolean => isEnforced(rule, mode);
        return all.ruleSet.rules.every(keep) ? all : folded(all.ruleSet.only(keep), `${record.key} ${mode}`);
      }),
  };
}

export function rulesInForce(good: readonly GoodRules[]): RulesInForce {
  // The user's redaction patterns may be the very secrets, so they stay out of the log.
  const files = withDefaults(good.map(({ file }) => ({ ...file, redact: [] })));
  const payload = {
    version: BUILD_VERSION,
    seesImports: true,
    sources: good.flatMap(({ source }) => source ?? []),
    files,
  } as unknown as JsonObject;
  return compiled({ key: shortDigest(JSON.stringify(payload)), payload }, files);
}

/** Undefined once the event's payload is erased. */
export function rulesOfEvent({ inputKey, payload }: Event): RulesInForce | undefined {
  if (!payload) return undefined;
  return compiled({ key: inputKey ?? "", payload }, asList(payload.files) as unknown as RuleFile[]);
}

/** The `seq` of the event that holds these rules. They are written once, however often they come back. */
export function recordRules(store: Store, rules: RulesRecord, mode: Mode): number {
  const known = store.log.withInput(PROJECT, "rules", rules.key, 1)[0];
  if (known && store.log.hasBody(known.seq)) return known.seq;
  return appendNote(store, { kind: "rules", mode, inputKey: rules.key, payload: rules.payload }).seq;
}
