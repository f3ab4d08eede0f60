import * as Schema from "effect/Schema";
import { ANSWERS, JUDGEMENTS, OUTCOMES } from "../event/vocabulary.ts";
import { FATES } from "./fate.ts";
import { Names } from "../event/event.schema.ts";

/** How a call ended. */
export const endingFields = {
  fate: Schema.optional(Schema.Literals(FATES)),
  outcome: Schema.optional(Schema.Literals(OUTCOMES)),
  exitCode: Schema.optional(Schema.Int),
  feedback: Schema.optional(Schema.String),
};

export const TimelineEntry = Schema.Struct({
  seq: Schema.Int,
  time: Schema.Int,
  kind: Schema.Literals(["prompt", "call", "turn-end"]),
  tool: Schema.String,
  text: Schema.String,
  focus: Schema.optional(Schema.Int),
  subagent: Schema.optional(Schema.String),
  /** What the hook answered, and the rules that fired then. Absent on what was imported. */
  answer: Schema.optional(Schema.Literals(ANSWERS)),
  firedThen: Schema.optional(Names),
  /** What the rules of today say. */
  fired: Names,
  undecided: Names,
  ...endingFields,
  label: Schema.optional(Schema.Literals(JUDGEMENTS)),
});
export type TimelineEntry = typeof TimelineEntry.Type;
