import * as Schema from "effect/Schema";
import { report as reportOver } from "../../replay/replay.ts";
import type { ReportResult } from "../../replay/report.schema.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { operation } from "../shared/operation.ts";
import { Count, selectionOptions, Switch, Text } from "../shared/options.ts";

export const ReportOptions = Schema.Struct({
  ...selectionOptions,
  rules: Text,
  baseline: Text,
  /** The length of each list of examples. `Infinity` gives every incident. */
  examples: Count,
  /** Leaves out of the examples those incidents that have a label. */
  unlabelledOnly: Switch,
  /** Also writes a page to this path. */
  html: Text,
});

/** A replay, with its refusals by agent, tool, day and session, its retries and its tokens. */
export const report = operation(ReportOptions, (options, workspace) =>
  withReplayInput(workspace, options, async (input): Promise<ReportResult> => {
    if (options.html !== undefined)
      (await import("./page.ts")).writePage(input, options, workspace.cwd, options.html);
    return reportOver(input, options);
  }),
);
