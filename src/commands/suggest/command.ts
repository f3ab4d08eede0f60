import { InputError } from "../../base/errors.ts";
import { defineCommand } from "../shared/command.ts";
import { json, switchFlag, textFlag } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { selectionFlags, withAllPaths } from "../shared/selection.ts";
import { instructionsView } from "./instructions-view.ts";
import { suggestInstructions } from "./instructions.ts";
import { suggest } from "./operation.ts";
import { suggestView } from "./view.ts";

export const command = defineCommand({
  name: "suggest",
  description: "Find rules that fit the history, each with its evidence",
  examples: {
    "hindcast suggest": "The best five for this project",
    "hindcast suggest --instructions": "Rules from AGENTS.md, and how often they were broken",
    "hindcast suggest --out suggested.yaml": "Write them for `replay --rules`",
    "hindcast suggest --permissions": "What the agents need not ask about",
  },
  flags: {
    all: switchFlag("all", "Every suggestion that passed its check, not only the best"),
    out: textFlag("out", "FILE", "Write the project's rules and the suggestions to this file"),
    instructions: switchFlag(
      "instructions",
      "Rules from AGENTS.md, CLAUDE.md and their kin; needs no history",
    ),
    permissions: switchFlag("permissions", "Allow entries for the agents' own settings, for fewer prompts"),
    write: switchFlag("write", "With --permissions: add the entries. Without it, only show the change"),
    ...selectionFlags,
    json,
  },
  async run({ permissions, instructions, ...given }, workspace) {
    const flags = withAllPaths(given);
    if (permissions)
      return (await import("../permissions/run.ts")).runSuggest({ ...flags, instructions }, workspace);
    if (flags.write)
      throw new InputError("--write goes with --permissions; `hindcast rules add` adopts a rule.");
    if (instructions) show(await suggestInstructions(flags, workspace), flags, instructionsView);
    else show(await suggest(flags, workspace), flags, suggestView);
  },
});
