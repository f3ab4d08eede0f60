import * as Command from "effect/cli/Command";
import { deliveryFlags } from "../shared/hook-flags.ts";
import { textFlag } from "../shared/flags.ts";

// This only gives `hook` its help page. The hook itself reads its flags without this parser: see cli/bin/hook.ts.
export const command = Command.make("hook", {
  ...deliveryFlags,
  entry: textFlag("entry", "ENTRY", "Names this hook entry, where one agent has two"),
}).pipe(
  Command.withDescription("Record one hook payload from stdin and answer in the agent's own shape"),
  Command.withExamples([
    {
      command: "hindcast hook --mode enforce < payload.json",
      description:
        'Any harness can send {"tool_name", "tool_input", "session_id", "cwd"}, and read exit code 2 as a refusal',
    },
  ]),
);
