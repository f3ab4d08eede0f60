import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { disconnect } from "./operation.ts";
import { disconnectView } from "../connect/view.ts";
import { json, show, switchFlag } from "../shared/output.ts";

const flags = {
  agents: Argument.String("agent").pipe(
    Argument.withDescription("The agents to disconnect (default: all)"),
    Argument.variadic(),
  ),
  project: switchFlag("project", "Disconnect in this project's settings, not in yours"),
  dryRun: switchFlag("dry-run", "Only show the changes"),
  force: switchFlag("force", "Remove an entry that someone has edited"),
  // Those who learnt `connect --write` type it here too.
  write: Flag.withHidden(switchFlag("write", "Make the changes, as by default")),
  json,
};

export const command = Command.make("disconnect", flags, (options) =>
  Effect.flatMap(disconnect(options), (result) => show(result, options.json, disconnectView)),
).pipe(
  Command.withDescription("Remove what connect installed, and keep the records"),
  Command.withExamples([
    { command: "hindcast disconnect", description: "Disconnect every agent in your own settings" },
    { command: "hindcast disconnect codex --project", description: "Only Codex, in this project's settings" },
  ]),
);
