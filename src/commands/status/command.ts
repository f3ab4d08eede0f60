import * as Argument from "effect/cli/Argument";
import { defineCommand } from "../shared/command.ts";
import { json, switchFlag } from "../shared/flags.ts";
import { failCheck, show } from "../shared/output.ts";
import { status } from "./operation.ts";
import { statusLine, statusView } from "./view.ts";

export const command = defineCommand({
  name: "status",
  description: "Show which agents are wired, and prove that their hooks run",
  examples: {
    "hindcast status": "Every agent on this machine",
    "hindcast status claude --line": "For Claude Code's status line",
  },
  flags: {
    agent: Argument.String("agent").pipe(
      Argument.withDescription("Only this agent"),
      Argument.withDefault(undefined),
    ),
    line: switchFlag("line", "One line, for an agent's status line"),
    json,
  },
  async run(flags, workspace) {
    const result = await status(flags, workspace);
    show(result, flags, flags.line ? statusLine : statusView);
    // `--line` always exits 0, since an agent hides a status line whose command fails.
    if (!result.ok && !flags.line) failCheck();
  },
});
