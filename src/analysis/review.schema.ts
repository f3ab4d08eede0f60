import * as Schema from "effect/Schema";
import { ANSWERS, JUDGEMENTS, OUTCOMES } from "../event/vocabulary.ts";
import { FATES } from "./fate.ts";

const Names = Schema.Array(Schema.String);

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

export const SessionRow = Schema.Struct({
  project: Schema.String,
  agent: Schema.String,
  session: Schema.String,
  firstTime: Schema.Int,
  lastTime: Schema.Int,
  calls: Schema.Int,
  /** The calls that the hook saw. The rest were imported. */
  liveCalls: Schema.Int,
});
export type SessionRow = typeof SessionRow.Type;

export const ReviewResult = Schema.Struct({
  /** The session whose timeline this is. Null in a list of sessions, and where there is none. */
  session: Schema.NullOr(SessionRow),
  timeline: Schema.Array(TimelineEntry),
  /** Earlier entries, or older sessions, that fit the filters and are not shown. */
  omitted: Schema.Int,
  /** What the agent's hooks cannot see. */
  blindSpots: Names,
  /** With `--sessions`: the latest first. */
  sessions: Schema.optional(Schema.Array(SessionRow)),
  /** How many sessions fit the selection, and how many do not. */
  selectedSessions: Schema.Int,
  otherSessions: Schema.Int,
  otherProjects: Schema.optional(Names),
});
export type ReviewResult = typeof ReviewResult.Type;

export const published = { review: ReviewResult };
