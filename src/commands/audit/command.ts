import * as Flag from "effect/cli/Flag";
import { progressInBytes } from "../shared/progress.ts";
import { defineCommand } from "../shared/command.ts";
import { json, switchFlag } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { selectionFlags, withAllPaths } from "../shared/selection.ts";
import { audit } from "./operation.ts";
import { auditView } from "./view.ts";

export const command = defineCommand({
  name: "audit",
  description: "Import your agents' past sessions, and show what in them needs your attention",
  examples: {
    "hindcast audit": "Every project, from any folder",
    "hindcast audit --since 30d": "Only the last month",
    "hindcast audit --from ~/.claude/projects": "Read transcripts and store nothing",
  },
  flags: {
    ...selectionFlags,
    allProjects: Flag.withHidden(selectionFlags.allProjects),
    all: switchFlag("all", "Every finding, not only the first of each kind"),
    json,
  },
  async run(given, workspace) {
    const { all, ...flags } = withAllPaths(given);
    show(
      await audit({ ...flags, onProgress: progressInBytes("Importing") }, workspace),
      { ...flags, all },
      auditView,
    );
  },
});
