import { defineCommand } from "../shared/command.ts";
import { json, textFlag } from "../shared/flags.ts";
import { failCheck, show } from "../shared/output.ts";
import { progressInBytes } from "../shared/progress.ts";
import { projectFlags } from "../shared/selection.ts";
import { verify } from "./operation.ts";
import { verifyView } from "./view.ts";

export const command = defineCommand({
  name: "verify",
  description: "Check the log's hash chain, and derive every live answer again",
  examples: {
    "hindcast verify": "Prints the head, to be kept elsewhere",
    "hindcast verify --pin HEAD": "Also detects a rewritten or shortened log",
  },
  flags: {
    pin: textFlag("pin", "HEAD", "Also check against a head that was kept elsewhere"),
    ...projectFlags,
    json,
  },
  async run(flags, workspace) {
    const result = await verify({ ...flags, onProgress: progressInBytes("Verifying") }, workspace);
    show(result, flags, verifyView);
    if (!result.ok) failCheck();
  },
});
