import * as Command from "effect/cli/Command";
import type { Workspace } from "../../home/workspace.ts";
import { asEffect, type CurrentWorkspace } from "./effects.ts";

// oxlint-disable-next-line typescript/no-explicit-any -- the commands' inputs have nothing in common
export type Subcommand = Command.Command<any, any, any, unknown, CurrentWorkspace | Command.Environment>;

interface CommandDefinition<Flags extends Command.Command.Config> {
  readonly name: string;
  readonly description: string;
  /** For the help page: each command line, and what it is for. */
  readonly examples?: Readonly<Record<string, string>>;
  /** The flags and the arguments. */
  readonly flags: Flags;
  /** Calls an operation and prints its result. Without it, the command has only a help page. */
  run?(flags: Command.Command.Config.Infer<Flags>, workspace: Workspace): Promise<void>;
}

export function defineCommand<const Flags extends Command.Command.Config>({
  name,
  description,
  examples = {},
  flags,
  run,
}: CommandDefinition<Flags>): Subcommand {
  return Command.make(name, flags, (given) => asEffect(async (workspace) => run?.(given, workspace))).pipe(
    Command.withDescription(description),
    Command.withExamples(
      Object.entries(examples).map(([command, purpose]) => ({ command, description: purpose })),
    ),
  );
}
