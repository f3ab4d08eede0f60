import * as Argument from "effect/cli/Argument";
import { MODES } from "../../event/vocabulary.ts";
import { defineCommand } from "../shared/command.ts";
import { json, switchFlag } from "../shared/flags.ts";
import { confirm, hasKeyboard } from "../shared/keyboard.ts";
import { print, show } from "../shared/output.ts";
import { applyMode, mode, previewEnforce } from "./operation.ts";
import { modeView, previewView } from "./view.ts";

export const command = defineCommand({
  name: "mode",
  description: "Show or set whether rules only observe, are enforced, or are off",
  examples: {
    "hindcast mode": "The mode in force here",
    "hindcast mode enforce": "See what the last 30 days would have refused, then block",
    "hindcast mode off --project": "Record nothing in this project",
  },
  flags: {
    mode: Argument.Literals("mode", MODES).pipe(
      Argument.withDescription("observe, enforce or off"),
      Argument.withDefault(undefined),
    ),
    project: switchFlag("project", "Set the mode of this project only; it wins over yours"),
    unset: switchFlag("unset", "With --project: remove its mode, so that yours applies"),
    yes: switchFlag("yes", "Enforce without asking"),
    json,
  },
  async run(flags, workspace) {
    if (flags.mode !== "enforce" || flags.json) return show(await mode(flags, workspace), flags, modeView);
    const before = await previewEnforce(flags, workspace);
    print(`${previewView(before)}\n`);
    const mustAsk = Boolean(before.preview?.incidents) && !flags.yes && hasKeyboard();
    const isDeclined = mustAsk && !(await confirm("Enforce these rules?"));
    print(modeView({ ...applyMode(isDeclined ? {} : flags, workspace), ...before }));
  },
});
