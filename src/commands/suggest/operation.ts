import { withReplayInput } from "../../replay/subjects.ts";
import type { SuggestResult } from "../../suggest/suggest.schema.ts";
import { suggest as suggestFor } from "../../suggest/suggest.ts";
import { operation } from "../shared/operation.ts";
import { instructionsOf, SuggestOptions } from "./instructions.ts";

/** Rules from the instruction files and rules that fit the history, each with its evidence. It changes no rule in force. */
export const suggest = operation(SuggestOptions, ({ all = false, out, ...selection }, workspace) =>
  withReplayInput(workspace, selection, async (input): Promise<SuggestResult> => {
    const { suggestions, stale } = await instructionsOf(input, { takesThoseAtHand: true }, workspace);
    const instructed = suggestions.filter(({ instruction }) => !instruction?.inForce);
    const result = suggestFor(input.subjects, input.filter, all, instructed);
    if (out !== undefined)
      await (await import("./out-file.ts")).writeOut(workspace, out, result.suggestions, input.subjects);
    return {
      ...result,
      stale: stale.length > 0 ? stale : undefined,
      otherProjects: input.instead?.otherProjects,
      out,
    };
  }),
);
