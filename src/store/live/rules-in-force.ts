import type { Event } from "../../event/event.schema.ts";
import { asList, type JsonObject } from "../../base/json.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { shortDigest } from "../../home/home.ts";
import { PROJECT } from "../../log/log.ts";
import { compileRules, withDefaults } from "../../rules/compile.ts";
import { isProjects, type RuleFile } from "../../rules/rule-file.ts";
import type { RuleSet } from "../../rules/rule-set.ts";
import { appendNote } from "../notes.ts";
import type { GoodRules } from "../../home/rule-files.ts";
import type { Store } from "../store.ts";

/** What a `rules` event holds: the files' text, and their rules with the library's spelled out. */
export interface RulesRecord {
  readonly key: string;
  readonly payload: JsonObject;
}

export interface RulesInForce extends RulesRecord {
  readonly ruleSet: RuleSet;
  /** Changes only with the project-wide rules, whose state is the costly one to derive again. */
  readonly projectKey: string;
  /** Without the project's, whose effort has a cap of its own. */
  usersRules(): RuleSet;
}

function compiled(record: RulesRecord, files: readonly RuleFile[]): RulesInForce {
  const ruleSet = compileRules(files);
  const usersRules = (): RuleSet => compileRules(files.filter(({ scope }) => !isProjects(scope)));
  return { ...record, ruleSet, usersRules, projectKey: shortDigest(ruleSet.projectStateKey) };
}

export function rulesInForce(good: readonly GoodRules[]): RulesInForce {
  // The user's redaction patterns may be the very secrets, so they stay out of the log.
  const files = withDefaults(good.map(({ file }) => ({ ...file, redact: [] })));
  const payload = {
    version: BUILD_VERSION,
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
