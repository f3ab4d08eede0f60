import * as Schema from "effect/Schema";

/** What a suggestion of the kind `instruction` rests on. */
export const Instruction = Schema.Struct({
  /** The file's own words. */
  text: Schema.String,
  /** What is taken for a breach. */
  reading: Schema.String,
  /** When the line was committed, from which it is counted. Null if git does not know: all history is counted. */
  since: Schema.NullOr(Schema.Int),
  /** For a check or a format: the commits, pushes, pull requests or turns at which it was due. */
  occasions: Schema.optional(Schema.Int),
  /** For a check: of the breaches, those before which it had not run in the whole session. */
  neverRan: Schema.optional(Schema.Int),
  /** The project has adopted the rule already. */
  inForce: Schema.Boolean,
});

/** A sentence that looks like a directive about an action, and gave no rule. */
export const Unread = Schema.Struct({ project: Schema.String, from: Schema.String, text: Schema.String });
export type Unread = typeof Unread.Type;

/** A rule in force whose `from` line is no longer what it was. */
export const StaleRule = Schema.Struct({
  project: Schema.String,
  id: Schema.String,
  from: Schema.String,
  state: Schema.Literals(["moved", "changed", "gone"]),
  /** The line that it has moved to. */
  now: Schema.optional(Schema.Int),
});
export type StaleRule = typeof StaleRule.Type;
