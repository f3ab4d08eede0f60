import { replay as replayOver, type ExampleOptions } from "../../replay/replay.ts";
import type { ReplayResult } from "../../replay/replay.schema.ts";
import type { Selection } from "../../replay/histories.ts";
import { withReplayInput, type RuleChoice } from "../../replay/subjects.ts";
import { inWorkspace, type Operation } from "../shared/operation.ts";

export interface ReplayOptions extends Selection, RuleChoice, Omit<ExampleOptions, "listed"> {}

/** What the rules in force, or a candidate, would have refused. */
export function replay(options: ReplayOptions = {}): Operation<ReplayResult> {
  return inWorkspace((workspace) =>
    withReplayInput(workspace, options, ({ subjects, filter, instead }) => ({
      ...replayOver(subjects, filter, { ...options, listed: instead?.rules }),
      otherProjects: instead?.otherProjects,
    })),
  );
}
