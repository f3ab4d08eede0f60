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
  /** Those of `fired` that refused it. None if hindcast could not judge the call. */
  rules: Schema.Array(Schema.String),
  /** When the call was refused, in milliseconds since 1970. */
  time: Schema.Int,
  session: Schema.String,
  /** With `--for`: until this time, `rules` pass in that session. */
  until: Schema.optional(Schema.Int),
});
export type Approval = typeof Approval.Type;

export const published = { approve: Approval };
