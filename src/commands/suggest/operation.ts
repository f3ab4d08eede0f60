import * as Schema from "effect/Schema";
import { withReplayInput } from "../../replay/subjects.ts";
import type { SuggestResult } from "../../suggest/suggest.schema.ts";
import { suggest as suggestFor } from "../../suggest/suggest.ts";
import { operation } from "../shared/operation.ts";
import { selectionOptions, Switch, Text } from "../shared/options.ts";

const SuggestOptions = Schema.Struct({
  ...selectionOptions,
  /** Every suggestion that passed its check, not only the best five. */
  all: Switch,
  /** Writes the project's rule file, as it would be with the suggestions, to this path. */
  out: Text,
});

/** Rules that fit the history, each with its evidence. It changes no rule in force. */
export const suggest = operation(SuggestOptions, ({ all = false, out, ...selection }, workspace) =>
  withReplayInput(workspace, selection, async ({ subjects, filter, instead }): Promise<SuggestResult> => {
    const result = { ...suggestFor(subjects, filter, all), otherProjects: instead?.otherProjects };
    if (out !== undefined) (await import("./out-file.ts")).writeOut(workspace, out, result, subjects);
    return { ...result, out };
  }),
);
