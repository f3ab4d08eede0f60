import * as Schema from "effect/Schema";
import { Tokens } from "../event/event.schema.ts";
import { ReplayResult } from "./replay.schema.ts";

const Share = Schema.Struct({
  calls: Schema.Int,
  refused: Schema.Int,
  /** Of `refused`, the calls that hindcast did stop at the time. */
  blocked: Schema.Int,
  undecided: Schema.Int,
  rate: Schema.Finite,
});
export type Share = typeof Share.Type;

export const ReportResult = Schema.Struct({
  ...ReplayResult.fields,
  /** Calls that hindcast stopped at the time and that no rule of today fires on. */
  blockedByEarlierRules: Schema.Int,
  retries: Schema.Struct({
    /** Refused calls that continue an incident. */
    total: Schema.Int,
    /** Those that came after hindcast had really stopped the agent. */
    afterBlock: Schema.Int,
    /** Those of `afterBlock` that were the very same call again. */
    unchanged: Schema.Int,
  }),
  tokens: Tokens,
  byAgent: Schema.Array(
    Schema.Struct({ agent: Schema.String, ...Share.fields, sessions: Schema.Int, tokens: Tokens }),
  ),
  /** The most output first. `model` is null where the agent did not say, or an older release imported it. */
  byModel: Schema.Array(Schema.Struct({ model: Schema.NullOr(Schema.String), tokens: Tokens })),
  byTool: Schema.Array(Schema.Struct({ tool: Schema.String, ...Share.fields })),
  /** Local days that have calls, oldest first. */
  byDay: Schema.Array(Schema.Struct({ day: Schema.String, ...Share.fields })),
  /** Most refused first. */
  bySession: Schema.Array(
    Schema.Struct({
      project: Schema.String,
      agent: Schema.String,
      session: Schema.String,
      firstTime: Schema.Int,
      ...Share.fields,
      sentBack: Schema.Int,
      tokens: Tokens,
    }),
  ),
});
export type ReportResult = typeof ReportResult.Type;

export const published = { report: ReportResult };
