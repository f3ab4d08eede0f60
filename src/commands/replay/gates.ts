import type { ReplayResult } from "../../replay/replay.schema.ts";
import { count, number } from "../../base/wording.ts";

interface Gates {
  readonly maxNewlyRefused?: number | undefined;
  readonly checkLabels?: boolean | undefined;
}

/** One sentence for each check that the replay fails. Undefined if none was asked for. */
export function failedGates({ newlyRefused, labels }: ReplayResult, gates: Gates): string[] | undefined {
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
