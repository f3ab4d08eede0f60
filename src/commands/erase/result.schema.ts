import * as Schema from "effect/Schema";

export const Erasure = Schema.Struct({
  /** Payloads removed; on a dry run, those that would be. */
  erased: Schema.Int,
  dryRun: Schema.Boolean,
  /** The cut-off that `olderThan` came to. */
  before: Schema.optional(Schema.String),
  projects: Schema.Array(
    Schema.Struct({
      project: Schema.String,
      erased: Schema.Int,
      /** The first few. */
      seqs: Schema.Array(Schema.Int),
    }),
  ),
});
export type Erasure = typeof Erasure.Type;

export const published = { erase: Erasure };
