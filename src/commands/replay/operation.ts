import * as Schema from "effect/Schema";
import { replay as replayOver } from "../../replay/replay.ts";
import type { ReplayResult } from "../../replay/replay.schema.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { ReportOptions } from "../report/operation.ts";
import { operation } from "../shared/operation.ts";
import { Count, Switch } from "../shared/options.ts";
import { count, number } from "../../base/wording.ts";

interface Gates {
  readonly maxNewlyRefused?: number | undefined;
  readonly checkLabels?: boolean | undefined;
}

/** One sentence for each check that the replay fails. Undefined if none was asked for. */
function failedGates({ newlyRefused, labels }: ReplayResult, gates: Gates): string[] | undefined {
  const { maxNewlyRefused = Infinity, checkLabels = false } = gates;
  if (maxNewlyRefused === Infinity && !checkLabels) return undefined;
  const calls = (total: number): string => count(total, "call is", "calls are");
  return [
    newlyRefused > maxNewlyRefused &&
      `${calls(newlyRefused)} newly refused; the budget is ${number(maxNewlyRefused)}.`,
    checkLabels && labels.lostRight > 0 && `${calls(labels.lostRight)} labelled right and no longer refused.`,
    checkLabels && labels.keptWrong > 0 && `${calls(labels.keptWrong)} labelled wrong and still refused.`,
  ].filter((failure) => failure !== false);
}

const ReplayOptions = Schema.Struct({
  ...ReportOptions.fields,
  maxNewlyRefused: Count,
  maxNewlyAllowed: Count,
  checkLabels: Switch,
});

/** What the rules in force, or a candidate, would have refused. */
export const replay = operation(ReplayOptions, (options, workspace) => {
  if (
    (options.maxNewlyRefused ?? options.maxNewlyAllowed) !== undefined &&
    !options.rules &&
    !options.baseline
  )
    workspace.warn("without --rules or --baseline, nothing can be newly refused or allowed.");
  return withReplayInput(workspace, options, async (input): Promise<ReplayResult> => {
    if (options.html !== undefined)
      (await import("../report/page.ts")).writePage(input, options, workspace.cwd, options.html);
    const result = replayOver(input, options);
    return { ...result, failedGates: failedGates(result, options) };
  });
});
