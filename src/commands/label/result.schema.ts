import * as Schema from "effect/Schema";
import { JUDGEMENTS } from "../../event/vocabulary.ts";
import { StepExample, Incident, ReplayResult } from "../../replay/replay.schema.ts";

export const LabelResult = Schema.Struct({
  ...StepExample.fields,
  judgement: Schema.Literals(JUDGEMENTS),
  /** The label that it had before. */
  previous: Schema.optional(Schema.Literals(JUDGEMENTS)),
  /** The rules that fire on it now. */
  rules: Schema.Array(Schema.String),
});
export type LabelResult = typeof LabelResult.Type;

export const OpenIncident = Schema.Struct({
  ...Incident.fields,
  rules: Schema.Array(Schema.Struct({ id: Schema.String, why: Schema.String })),
});
export type OpenIncident = typeof OpenIncident.Type;

/** What `label` gives when it is not told of a call. */
export const OpenIncidents = Schema.Struct({
  /** Newest first. A call that opens an incident of several rules is here once. */
  incidents: Schema.Array(OpenIncident),
  /** Whether older ones wait behind these. */
  more: Schema.Boolean,
  projects: ReplayResult.fields.projects,
  otherProjects: ReplayResult.fields.otherProjects,
});
export type OpenIncidents = typeof OpenIncidents.Type;

export const published = { label: Schema.Union([LabelResult, OpenIncidents]) };
