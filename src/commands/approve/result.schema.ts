import * as Schema from "effect/Schema";

export const Approval = Schema.Struct({
  /** The refused call. */
  approved: Schema.Int,
  /** The approval's own event. */
  seq: Schema.Int,
  tool: Schema.String,
  /** The command, or else the tool's input as JSON. */
  call: Schema.String,
  fired: Schema.Array(Schema.String),
});
export type Approval = typeof Approval.Type;

export const published = { approve: Approval };
