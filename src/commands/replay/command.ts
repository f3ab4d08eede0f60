import * as Command from "effect/cli/Command";
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import { printableLines } from "../../base/printable.ts";
import { replay } from "./operation.ts";
import { watchRules } from "./watch-rules.ts";
import { attempt } from "../shared/operation.ts";
import { failedGates } from "./gates.ts";
import { replayView } from "./view.ts";
import { countFlag, examplesFlag, fileFlag, rulesFlag } from "../shared/flags.ts";
import { failCheck, json, show, switchFlag } from "../shared/output.ts";
import { htmlFlag, writePage } from "../report/html-flag.ts";
import { selectionFlags, selectionOf } from "../shared/selection.ts";

const config = {
  rules: rulesFlag,
  baseline: fileFlag("baseline", "Compare with this rule file, not with the project's"),
  maxNewlyRefused: countFlag("max-newly-refused", "Exit 1 if more calls than this are newly refused"),
  checkLabels: switchFlag("check-labels", "Exit 1 if a right refusal is lost or a wrong one kept"),
  watch: switchFlag("watch", "Replay again whenever a rule file is saved"),
  examples: examplesFlag,
  html: htmlFlag,
  ...selectionFlags,
  json,
};

const NOTHING_TO_COMPARE = "hindcast: without --rules or --baseline, nothing can be newly refused.";

export const command = Command.make(
  "replay",
  config,
  Effect.fnUntraced(function* (flags) {
    const { rules, baseline, examples } = flags;
    const options = { ...(yield* attempt(() => selectionOf(flags))), rules, baseline, examples };
    if (flags.maxNewlyRefused !== undefined && !rules && !baseline) yield* Console.error(NOTHING_TO_COMPARE);
    const clearScreen = flags.watch && !flags.json ? Console.clear : Effect.void;
    const once = Effect.gen(function* () {
      const page = yield* writePage(flags.html, options);
      const result = page && !flags.json ? page.result : yield* replay(options);
      yield* clearScreen;
      yield* show(result, flags.json, () => page?.text ?? replayView(result, options));
      for (const failure of failedGates(result, flags)) {
        yield* Effect.andThen(Console.error(`hindcast: ${failure}`), failCheck);
      }
    });
    if (!flags.watch) return yield* once;
    const watched = once.pipe(
      Effect.catch((error) => Console.error(`hindcast: ${printableLines(error.message)}`)),
      Effect.andThen(Console.error("\nWatching the rule files. Ctrl-C stops.")),
    );
    return yield* watchRules(options, watched);
  }),
).pipe(
  Command.withDescription("Show what the rules would have refused, and whether each is ready to enforce"),
  Command.withExamples([
    { command: "hindcast replay", description: "The rules in force, on this project's history" },
    { command: "hindcast replay --rules next.yaml --watch", description: "Try a rule file as you edit it" },
    {
      command: "hindcast replay --from ~/.claude/projects",
      description: "Read transcripts and store nothing",
    },
    {
      command: "hindcast replay --rules next.yaml --html change.html",
      description: "What changes, as a page",
    },
    { command: "hindcast replay --rules next.yaml --max-newly-refused 0", description: "A gate for CI" },
  ]),
);
