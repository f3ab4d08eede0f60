import type * as Command from "effect/cli/Command";
import type { Workspace } from "../operations/workspace.ts";

// oxlint-disable-next-line typescript/no-explicit-any -- the commands' inputs have nothing in common
type Subcommand = Command.Command<any, any, any, unknown, Workspace | Command.Environment>;

const COMMANDS: Record<string, () => Promise<{ readonly command: Subcommand }>> = {
  demo: () => import("./commands/demo.ts"),
  connect: () => import("./commands/connect.ts"),
  disconnect: () => import("./commands/disconnect.ts"),
  status: () => import("./commands/status.ts"),
  mode: () => import("./commands/mode.ts"),
  import: () => import("./commands/import.ts"),
  replay: () => import("./commands/replay.ts"),
  report: () => import("./commands/report.ts"),
  suggest: () => import("./commands/suggest.ts"),
  review: () => import("./commands/review.ts"),
  explain: () => import("./commands/explain.ts"),
  check: () => import("./commands/check.ts"),
  rules: () => import("./commands/rules.ts"),
  label: () => import("./commands/label.ts"),
  approve: () => import("./commands/approve.ts"),
  verify: () => import("./commands/verify.ts"),
  export: () => import("./commands/export.ts"),
  erase: () => import("./commands/erase.ts"),
  hook: () => import("./commands/hook.ts"),
  serve: () => import("./commands/serve.ts"),
};

/** Loads only the command that was named. Help, and a name that is not known, need them all. */
export async function loadCommands(name: string | undefined): Promise<Subcommand[]> {
  const named = Object.entries(COMMANDS).filter(([key]) => key === name);
  const chosen = named.length > 0 ? named : Object.entries(COMMANDS);
  return Promise.all(chosen.map(async ([, load]) => (await load()).command));
}
