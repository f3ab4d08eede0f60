import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { runHook } from "../../record/live/one-shot.ts";
import { Workspace } from "../../operations/workspace.ts";
import { deliveryFlags } from "../hook-flags.ts";
import { optionalFlag } from "../output.ts";

// A line that starts with `hook` never comes here: see bin/hindcast.ts.
export const command = Command.make(
  "hook",
  {
    ...deliveryFlags,
    entry: optionalFlag(Flag.String("entry"), "Names this hook entry, where one agent has two"),
  },
  (flags) => Workspace.use(({ home }) => Effect.promise(() => runHook({ ...flags, dir: home.folder }))),
).pipe(
  Command.withDescription("Record one hook payload from stdin and answer in the agent's own shape"),
  Command.withExamples([
    {
      command: `echo '{"tool_name":"Bash","tool_input":{"command":"ls"},"session_id":"s1","cwd":"."}' | hindcast hook`,
      description: "Any harness can send this, and read exit code 2 as a refusal",
    },
  ]),
);
