import { defineCommand } from "../shared/command.ts";
import { json, rulesFlag, seqArgument } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { projectFlag } from "../shared/selection.ts";
import { explain } from "./operation.ts";
import { explainView } from "./view.ts";

export const command = defineCommand({
  name: "explain",
  description: "Show one call, its actions, the answer that it got and each rule's reasoning",
  examples: {
    "hindcast explain 412": "The call that replay or review numbers #412",
    "hindcast explain 412 --rules next.yaml": "What a candidate makes of it",
  },
  flags: { seq: seqArgument, rules: rulesFlag, project: projectFlag, json },
  async run(flags, workspace) {
    show(await explain(flags, workspace), flags, explainView);
  },
});
