import * as Argument from "effect/cli/Argument";
import { untilText } from "../../base/calendar.ts";
import { nextSteps, paragraph, sections } from "../../view/text.ts";
import { defineCommand } from "../shared/command.ts";
import { json, switchFlag } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { pause } from "./operation.ts";
import type { PauseResult } from "./result.schema.ts";

function pauseView({ until, scope }: PauseResult): string {
  if (until === null) return paragraph("Not paused: enforced rules block, from the next call.");
  const where = scope === "project" ? "in this project" : "in all projects";
  return sections(
    paragraph(`Paused ${where} ${untilText(until)}. Calls are still recorded, and no rule blocks.`),
    nextSteps({ command: "hindcast pause off", purpose: "end the pause now" }),
  );
}

export const command = defineCommand({
  name: "pause",
  description: "Keep recording, but let no rule block for a while",
  examples: {
    "hindcast pause": "15 minutes, in all projects",
    "hindcast pause 2h --project": "Two hours, only here",
    "hindcast pause off": "End the pause now",
  },
  flags: {
    duration: Argument.String("duration").pipe(
      Argument.withDescription("How long, such as 30m or 2h (default: 15m), or off"),
      Argument.withDefault(undefined),
    ),
    project: switchFlag("project", "Pause this project only"),
    json,
  },
  async run(flags, workspace) {
    show(await pause(flags, workspace), flags, pauseView);
  },
});
