import { defineCommand } from "../shared/command.ts";
import { json, textFlag, wordsArgument } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { progressInBytes } from "../shared/progress.ts";
import { importHistory } from "./operation.ts";
import { importView } from "./view.ts";

export const command = defineCommand({
  name: "import",
  description: "Add agents' past sessions to the log, each to its project",
  examples: {
    "hindcast import": "All that the agents on this machine have kept",
    "hindcast import ~/Downloads/sessions --into .": "A colleague's sessions of this project",
  },
  flags: {
    paths: wordsArgument("path", "Files, folders or globs; with none, the agents' own folders"),
    into: textFlag("into", "DIR", "Put every session in this folder's project"),
    json,
  },
  async run(flags, workspace) {
    const result = await importHistory({ ...flags, onProgress: progressInBytes("Importing") }, workspace);
    show(result, flags, () => importView(result, flags.paths));
  },
});
