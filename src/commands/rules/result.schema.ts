import * as Schema from "effect/Schema";
import { RULE_ACTIONS } from "../../event/verdict.ts";
import { MODES } from "../../event/vocabulary.ts";
import { RULE_SCOPES } from "../../rules/rule-file.ts";
import { RuleDefinition } from "../../rules/rule.schema.ts";
import { Names } from "../../event/event.schema.ts";

const Mode = Schema.Literals(MODES);

export const ListedRule = Schema.Struct({
  id: Schema.String,
  action: Schema.Literals(RULE_ACTIONS),
  /** The mode that it has here. Absent for a library rule that is not in force. */
  mode: Schema.optional(Mode),
  scope: Schema.optional(Schema.Literals(RULE_SCOPES)),
  /** Its `why`, or else a sentence made from the rule. */
  summary: Schema.String,
  rule: RuleDefinition,
});
export type ListedRule = typeof ListedRule.Type;

export const RuleList = Schema.Struct({
  /** hindcast's mode for this project. */
  mode: Mode,
  files: Schema.Array(Schema.Struct({ scope: Schema.Literals(RULE_SCOPES), path: Schema.String })),
  rules: Schema.Array(ListedRule),
  /** Only when the library is listed. */
  packs: Schema.optional(
    Schema.Array(Schema.Struct({ id: Schema.String, description: Schema.String, rules: Names })),
  ),
});
export type RuleList = typeof RuleList.Type;

export const RuleChange = Schema.Struct({
  /** Those whose text changed. */
  files: Schema.Array(
    Schema.Struct({
      path: Schema.String,
      created: Schema.Boolean,
      /** It was given `recommended`, which applies by default only while there is no file. */
      keptRecommended: Schema.Boolean,
    }),
  ),
  /** The rules that were named, as they now stand. */
  rules: Schema.Array(ListedRule),
  /** After `rules remove`: the rules that are no longer in force. */
  removed: Schema.optional(Names),
});
export type RuleChange = typeof RuleChange.Type;

export const FailedExample = Schema.Struct({
  rule: Schema.String,
  expected: Schema.Literals(["refuses", "allows"]),
  steps: Names,
  reason: Schema.String,
});
export type FailedExample = typeof FailedExample.Type;

export const RuleTests = Schema.Struct({
  ok: Schema.Boolean,
  /** Those that have examples. */
  rules: Schema.Int,
  examples: Schema.Int,
  failures: Schema.Array(FailedExample),
  /** Rules without examples. */
  untested: Names,
});
export type RuleTests = typeof RuleTests.Type;

export const published = { "rules-list": RuleList, "rules-change": RuleChange, "rules-test": RuleTests };
