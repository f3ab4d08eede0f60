import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import { MODES } from "../../event/vocabulary.ts";
import { mode, previewEnforce } from "./operation.ts";
import { modeView, previewView } from "./view.ts";
import { hasKeyboard, withKeyboard } from "../shared/keyboard.ts";
import { json, show, switchFlag } from "../shared/output.ts";

const config = {
  mode: Argument.Literals("mode", MODES).pipe(
    Argument.withDescription("observe, enforce or off"),
    Argument.withDefault(undefined),
  ),
  project: switchFlag("project", "Set the mode of this project only; it wins over yours"),
  unset: switchFlag("unset", "With --project: remove its mode, so that yours applies"),
  yes: switchFlag("yes", "Enforce without asking"),
  json,
};

const confirm = withKeyboard(
  Effect.fnUntraced(function* (nextKey) {
    process.stdout.write("Enforce these rules? [y/N] ");
    const agrees = (yield* nextKey) === "y";
    yield* Console.log(agrees ? "yes\n" : "no\n");
    return agrees;
  }),
);

export const command = Command.make(
  "mode",
  config,
  Effect.fnUntraced(function* (flags) {
    const before = flags.mode === "enforce" ? yield* previewEnforce(flags) : undefined;
    if (before && !flags.json) yield* Console.log(`${previewView(before)}\n`);
    const mustAsk = Boolean(before?.preview?.incidents) && !flags.json && !flags.yes && hasKeyboard();
    const result = yield* mode(mustAsk && !(yield* confirm) ? {} : flags);
    yield* show({ ...result, ...before }, flags.json, modeView);
  }),
).pipe(
  Command.withDescription("Show or set whether rules only observe, are enforced, or are off"),
  Command.withExamples([
    { command: "hindcast mode", description: "The mode in force here" },
    {
      command: "hindcast mode enforce",
      description: "See what the last 30 days would have refused, then block",
    },
    { command: "hindcast mode off --project", description: "Record nothing in this project" },
  ]),
);
