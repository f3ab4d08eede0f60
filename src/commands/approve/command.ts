import { oneLine, paragraph, screenWidth, sections } from "../../view/text.ts";
import { defineCommand } from "../shared/command.ts";
import { json, seqArgument } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { projectFlag } from "../shared/selection.ts";
import { approve } from "./operation.ts";
import type { Approval } from "./result.schema.ts";

function approvalView(approval: Approval): string {
  return sections(
    `Approved call ${approval.approved}:\n  ${oneLine(`${approval.tool}  ${approval.call}`, screenWidth() - 2)}`,
    paragraph("Tell the agent to try again. The same call will pass once, in the same session."),
  );
}

export const command = defineCommand({
  name: "approve",
  description: "Let one refused call through when the agent makes it again",
  examples: {
    "hindcast approve 412": "The number is in the refusal",
  },
  flags: { seq: seqArgument, project: projectFlag, json },
  async run(flags, workspace) {
    show(await approve(flags, workspace), flags, approvalView);
  },
});
