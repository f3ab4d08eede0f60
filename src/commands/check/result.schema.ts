import * as Schema from "effect/Schema";
import { ExplainedAction } from "../explain/result.schema.ts";
import { REASONING_STATUSES } from "../../engine/reasoning.ts";
import { RULE_ACTIONS } from "../../event/verdict.ts";
import { ANSWERS } from "../../event/vocabulary.ts";
import { Names } from "../../event/event.schema.ts";

const OptionalText = Schema.optional(Schema.String);

export const CheckedRule = Schema.Struct({
  id: Schema.String,
  status: Schema.Literals(REASONING_STATUSES),
  action: Schema.Literals(RULE_ACTIONS),
  enforced: Schema.Boolean,
  reason: Schema.String,
  why: OptionalText,
  fix: OptionalText,
  from: OptionalText,
  /** The index in `actions` that the reason is about. */
  actionIndex: Schema.optional(Schema.Int),
  /** The number of the earlier step behind it, from 1. */
  earlierStep: Schema.optional(Schema.Int),
});
export type CheckedRule = typeof CheckedRule.Type;

export const CheckedStep = Schema.Struct({
  /** Redacted. */
  text: Schema.String,
  /** Only calls and turn ends are answered. */
  answer: Schema.optional(Schema.Literals(ANSWERS)),
  fired: Names,
  undecided: Names,
  actions: Schema.Array(ExplainedAction),
  /** Those that the step concerns. */
  rules: Schema.Array(CheckedRule),
});
export type CheckedStep = typeof CheckedStep.Type;

export const Check = Schema.Struct({
  /** How many rules judged the steps. */
  rules: Schema.Int,
  /** Steps on which any rule fired. */
  refused: Schema.Int,
  undecided: Schema.Int,
  steps: Schema.Array(CheckedStep),
});
export type Check = typeof Check.Type;

export const published = { check: Check };
