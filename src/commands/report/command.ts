import { defineCommand } from "../shared/command.ts";
import { examplesFlag, htmlFlag, json, rulesFlag } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { selectionFlags, withAllPaths } from "../shared/selection.ts";
import { report } from "./operation.ts";
import { savedPageView } from "../replay/view.ts";
import { reportView } from "./view.ts";

export const command = defineCommand({
  name: "report",
  description: "Show refusal rates by rule, agent, tool, day and session",
  examples: {
    "hindcast report --since 30d": "This project's last month",
    "hindcast report --html report.html": "A page, down to each incident",
    "hindcast report --all-projects": "Everything that is recorded",
  },
  flags: { rules: rulesFlag, ...selectionFlags, examples: examplesFlag, html: htmlFlag, json },
  async run(given, workspace) {
    const flags = withAllPaths(given);
    const result = await report(flags, workspace);
    show(result, flags, () =>
      flags.html === undefined ? reportView(result, flags) : savedPageView(result, flags, flags.html),
    );
  },
});
