import * as Schema from "effect/Schema";
import { ANSWERS } from "../event/vocabulary.ts";

export const ServedAnswer = Schema.Struct({
  /** Null where the event was not recorded, or waits in the spool. */
  seq: Schema.NullOr(Schema.Int),
  answer: Schema.Literals(ANSWERS),
  fired: Schema.Array(Schema.String),
  reason: Schema.optional(Schema.String),
  /** The enforced rules, in reply to an event at which the agent can be told of them. */
  context: Schema.optional(Schema.String),
  /** For the person, and not the model: a secret of a known shape has just reached the model. */
  notice: Schema.optional(Schema.String),
  error: Schema.optional(Schema.String),
});
export type ServedAnswer = typeof ServedAnswer.Type;

export const published = { serve: ServedAnswer };
