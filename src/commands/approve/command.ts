import { defineCommand } from "../shared/command.ts";
import { json, seqArgument } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { projectFlag } from "../shared/selection.ts";
import { approve } from "./operation.ts";
import { approvalView } from "./view.ts";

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
