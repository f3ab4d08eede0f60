import { defineCommand } from "../shared/command.ts";
import { json, switchFlag, textFlag } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { demo } from "./operation.ts";
import { demoView } from "./view.ts";

export const command = defineCommand({
  name: "demo",
  description: "Walk from import to a live refusal, on a made-up history",
  examples: {
    "hindcast demo": "It uses a temporary home, and touches nothing of yours",
    "hindcast demo --html demo.html": "And write the report's page",
    "hindcast demo --keep": "Keep that home to explore",
  },
  flags: {
    keep: switchFlag("keep", "Leave the demo's project and home on disk, to try other commands on"),
    html: textFlag("html", "FILE", "Also write the demo's report as one self-contained page"),
    json,
  },
  async run(flags, workspace) {
    show(await demo(flags, workspace), flags, demoView);
  },
});
