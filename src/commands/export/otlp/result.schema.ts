import * as Schema from "effect/Schema";

export const SentTraces = Schema.Struct({
  /** Where they went, without any password or query. */
  endpoint: Schema.String,
  /** What the receiver took in this run. */
  sessions: Schema.Int,
  spans: Schema.Int,
  calls: Schema.Int,
  /** Calls that are still running. A later run sends them. */
  waiting: Schema.Int,
});
export type SentTraces = typeof SentTraces.Type;

export const published = { "export-otlp": SentTraces };
