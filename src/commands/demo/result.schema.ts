import * as Schema from "effect/Schema";
import { AuditResult } from "../audit/result.schema.ts";
import { LabelResult } from "../label/result.schema.ts";
import { ReplayResult } from "../../replay/replay.schema.ts";
import { ReportResult } from "../../replay/report.schema.ts";
import { SuggestResult } from "../../suggest/suggest.schema.ts";
import { ImportResult } from "../../import/result.schema.ts";
import { ServedAnswer } from "../../hook/serve.schema.ts";
import { RuleChange } from "../rules/result.schema.ts";

/** What each command gave, in the order in which they ran. */
export const DemoResult = Schema.Struct({
  import: ImportResult,
  audit: AuditResult,
  report: ReportResult,
  suggest: SuggestResult,
  replay: ReplayResult,
  labels: Schema.Array(LabelResult),
  suggestAfterLabels: SuggestResult,
  adopted: RuleChange,
  enforced: RuleChange,
  /** Commands proposed to the hook, and its answers. None of them is run. */
  live: Schema.Array(Schema.Struct({ command: Schema.String, ...ServedAnswer.fields })),
  /** With `--keep`: the demo's project folder and its hindcast home. */
  kept: Schema.optional(Schema.Struct({ project: Schema.String, dir: Schema.String })),
  /** The page that `--html` wrote. */
  html: Schema.optional(Schema.String),
});
export type DemoResult = Omit<typeof DemoResult.Type, "audit" | "suggest" | "suggestAfterLabels"> & {
  readonly audit: AuditResult;
  readonly suggest: SuggestResult;
  readonly suggestAfterLabels: SuggestResult;
};

export const published = { demo: DemoResult };
