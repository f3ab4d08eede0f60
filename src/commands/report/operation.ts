import { report as reportOver } from "../../replay/replay.ts";
import type { ReportResult } from "../../replay/report.schema.ts";
import type { ReplayOptions } from "../replay/operation.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { inWorkspace, type Operation } from "../shared/operation.ts";

/** A replay, with its refusals by agent, tool, day and session, its retries and its tokens. */
export function report(options: ReplayOptions = {}): Operation<ReportResult> {
  return inWorkspace((workspace) =>
    withReplayInput(workspace, options, ({ subjects, filter, instead }) => ({
      ...reportOver(subjects, filter, { ...options, listed: instead?.rules }),
      otherProjects: instead?.otherProjects,
    })),
  );
}
