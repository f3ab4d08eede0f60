import * as Argument from "effect/cli/Argument";
import { minuteOf, untilText } from "../../base/calendar.ts";
import { printable } from "../../base/printable.ts";
import { oneLine, paragraph, screenWidth, sections } from "../../view/text.ts";
import { defineCommand } from "../shared/command.ts";
import { json, seqArgument, textFlag } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { projectFlag } from "../shared/selection.ts";
import { approve } from "./operation.ts";
import type { Approval } from "./result.schema.ts";

function effectOf({ rules, until }: Approval): string {
  if (until === undefined) return "The same call will pass once, in the same session.";
  const what =
    rules.length > 0 ? `what ${printable(rules.join(" or "))} refuses` : "what hindcast cannot judge";
  return `In that session, ${what} will pass ${untilText(until)}.`;
}

function approvalView(approval: Approval): string {
  const { approved, time, tool, call } = approval;
  return sections(
    `Approved call ${approved}, of ${minuteOf(time)}:\n  ${oneLine(`${tool}  ${call}`, screenWidth() - 2)}`,
    paragraph(`Tell the agent to try again. ${effectOf(approval)}`),
  );
}

export const command = defineCommand({
  name: "approve",
  description: "Let a refused call through, or lift the rules behind it for a while",
  examples: {
    "hindcast approve": "The latest refusal passes once, when the agent tries again",
    "hindcast approve 412": "The number is in the refusal",
    "hindcast approve --for 1h": "The rules that refused it pass in that session for an hour",
  },
  flags: {
    seq: seqArgument.pipe(
      Argument.withDescription("The call's number (default: the latest refusal)"),
      Argument.withDefault(undefined),
    ),
    for: textFlag(
      "for",
      "DURATION",
      "Let all that the same rules refuse pass in that session, for this long",
    ),
    project: projectFlag,
    json,
  },
  async run(flags, workspace) {
    show(await approve(flags, workspace), flags, approvalView);
  },
});
