import * as Schema from "effect/Schema";
import { ANSWERS } from "../event/vocabulary.ts";

const Answered = Schema.Struct({ answer: Schema.Literals(ANSWERS), fired: Schema.Array(Schema.String) });

/** An untouched event that this release would answer in another way. */
export const Difference = Schema.Struct({
  seq: Schema.Int,
  recorded: Answered,
  derived: Answered,
  /** The release that gave the recorded answer. */
  recordedBy: Schema.String,
});
export type Difference = typeof Difference.Type;

export const LogProblem = Schema.Struct({
  kind: Schema.Literals([
    "changed",
    "removed",
    "reordered",
    "payload-changed",
    "payload-removed",
    "pin-not-found",
    "damaged",
  ]),
  seq: Schema.optional(Schema.Int),
  message: Schema.String,
});
export type LogProblem = typeof LogProblem.Type;

const findings = {
  /** False if the log is damaged, was tampered with, or lacks the pinned head. Differences do not count. */
  ok: Schema.Boolean,
  events: Schema.Int,
  /** The last event's hash. Empty when several projects were checked. */
  head: Schema.String,
  erased: Schema.Int,
  /** Live answers that came out the same again, that did not, and that cannot be derived again. */
  reproduced: Schema.Int,
  different: Schema.Int,
  unverifiable: Schema.Int,
  problem: Schema.optional(LogProblem),
};

export const ProjectVerification = Schema.Struct({
  project: Schema.String,
  ...findings,
  pinnedSeq: Schema.optional(Schema.Int),
  /** The first few. */
  differences: Schema.Array(Difference),
});
export type ProjectVerification = typeof ProjectVerification.Type;

export const Verification = Schema.Struct({ ...findings, projects: Schema.Array(ProjectVerification) });
export type Verification = typeof Verification.Type;

export const published = { verify: Verification };
