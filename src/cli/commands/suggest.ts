import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { suggest } from "../../operations/suggest.ts";
import { attempt } from "../../operations/workspace.ts";
import { suggestView } from "../../view/suggest.ts";
import { fileFlag } from "../analysis-flags.ts";
import { json, show, switchFlag } from "../output.ts";
import { selectionFlags, selectionOf } from "../selection.ts";

const config = {
  all: switchFlag("all", "Every suggestion that passed its check, not only the best"),
  out: fileFlag("out", "Write the project's rules and the suggestions to this file"),
  ...selectionFlags,
  json,
};

export const command = Command.make(
  "suggest",
  config,
  Effect.fnUntraced(function* (flags) {
    const options = { ...(yield* attempt(() => selectionOf(flags))), all: flags.all, out: flags.out };
    const result = yield* suggest(options);
    yield* show(result, flags.json, () => suggestView(result, options));
  }),
).pipe(
  Command.withDescription("Find rules that fit the history, each with its evidence"),
  Command.withExamples([
    { command: "hindcast suggest", description: "The best five for this project" },
    { command: "hindcast suggest --out suggested.yaml", description: "Write them for `replay --rules`" },
  ]),
);
