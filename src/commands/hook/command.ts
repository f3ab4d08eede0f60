import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import { deliveryFlags } from "../shared/hook-flags.ts";
import { optionalFlag } from "../shared/output.ts";

// Only the help page: the hook reads its flags without this parser. See bin/hook.ts.
export const command = Command.make("hook", {
  ...deliveryFlags,
  entry: optionalFlag(Flag.String("entry"), "Names this hook entry, where one agent has two"),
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
