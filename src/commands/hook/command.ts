import { defineCommand } from "../shared/command.ts";
import { deliveryFlags } from "../shared/hook-flags.ts";
import { textFlag } from "../shared/flags.ts";

// This only gives `hook` its help page. The hook itself reads its flags without this parser: see cli/bin/hook.ts.
export const command = defineCommand({
  name: "hook",
  description: "Record one hook payload from stdin and answer in the agent's own shape",
  examples: {
    "hindcast hook --mode enforce < payload.json":
      'Any harness can send {"tool_name", "tool_input", "session_id", "cwd"}, and read exit code 2 as a refusal',
  },
  flags: {
    ...deliveryFlags,
    entry: textFlag("entry", "ENTRY", "Names this hook entry, where one agent has two"),
  },
});
