import type { Subcommand } from "./shared/command.ts";

/** In the order of the help page. */
const COMMANDS: Record<string, () => Promise<{ readonly command: Subcommand }>> = {
  audit: () => import("./audit/command.ts"),
  demo: () => import("./demo/command.ts"),
  connect: () => import("./connect/command.ts"),
  disconnect: () => import("./disconnect/command.ts"),
  status: () => import("./status/command.ts"),
  mode: () => import("./mode/command.ts"),
  import: () => import("./import/command.ts"),
  find: () => import("./find/command.ts"),
  secrets: () => import("./secrets/command.ts"),
  replay: () => import("./replay/command.ts"),
  report: () => import("./report/command.ts"),
  suggest: () => import("./suggest/command.ts"),
  ui: () => import("./ui/command.ts"),
  review: () => import("./review/command.ts"),
  explain: () => import("./explain/command.ts"),
  check: () => import("./check/command.ts"),
  rules: () => import("./rules/command.ts"),
  label: () => import("./label/command.ts"),
  approve: () => import("./approve/command.ts"),
  pause: () => import("./pause/command.ts"),
  verify: () => import("./verify/command.ts"),
  export: () => import("./export/command.ts"),
  erase: () => import("./erase/command.ts"),
  hook: () => import("./hook/command.ts"),
  serve: () => import("./serve/command.ts"),
};

/** Loads only the command that was named. Help, and a name that is not known, need them all. */
export async function loadCommands(name: string | undefined): Promise<Subcommand[]> {
  const named = Object.entries(COMMANDS).filter(([key]) => key === name);
  const chosen = named.length > 0 ? named : Object.entries(COMMANDS);
  return Promise.all(chosen.map(async ([, load]) => (await load()).command));
}
