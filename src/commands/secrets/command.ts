import { defineCommand } from "../shared/command.ts";
import { json, switchFlag } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { selectionFlags, withAllPaths } from "../shared/selection.ts";
import { secrets } from "./operation.ts";
import { secretsView } from "./view.ts";

export const command = defineCommand({
  name: "secrets",
  description: "List the secrets that went to a model, to be rotated",
  examples: {
    "hindcast secrets --all-projects": "Kind, origin and dates of each; never its value",
    "hindcast secrets --since 30d": "Only what was seen lately, in this project",
  },
  flags: {
    all: switchFlag("all", "Every guess, and the examples and fixtures too"),
    ...selectionFlags,
    json,
  },
  async run(given, workspace) {
    const flags = withAllPaths(given);
    show(await secrets(flags, workspace), flags, secretsView);
  },
});
