import * as Flag from "effect/cli/Flag";
import { disconnectView } from "../connect/view.ts";
import { defineCommand } from "../shared/command.ts";
import { json, switchFlag, wordsArgument } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { disconnect } from "./operation.ts";

export const command = defineCommand({
  name: "disconnect",
  description: "Remove what connect installed, and keep the records",
  examples: {
    "hindcast disconnect": "Disconnect every agent in your own settings",
    "hindcast disconnect codex --project": "Only Codex, in this project's settings",
  },
  flags: {
    agents: wordsArgument("agent", "The agents to disconnect (default: all)"),
    project: switchFlag("project", "Disconnect in this project's settings, not in yours"),
    dryRun: switchFlag("dry-run", "Only show the changes"),
    force: switchFlag("force", "Remove an entry that someone has edited"),
    write: Flag.withHidden(switchFlag("write", "Make the changes, as by default")),
    json,
  },
  async run(flags, workspace) {
    show(await disconnect(flags, workspace), flags, disconnectView);
  },
});
