import * as Schema from "effect/Schema";
import { agentKeys } from "../../connect/target.ts";
import { AnyMode, Switch, Texts } from "../shared/options.ts";

export const ConnectOptions = Schema.Struct({
  /** Agents' keys. With none, those that are installed. */
  agents: Texts,
  write: Switch,
  project: Switch,
  mode: AnyMode,
  observe: Switch,
  enforce: Switch,
  off: Switch,
  readOnly: Switch,
  /** Refuse all tools but these, by exact name. */
  allow: Texts,
  noLimit: Switch,
  /** Give the entries, with `mode` pinned in them, and leave the agents' files to the person. */
  print: Switch,
  /** As `print`, for an administrator's managed settings. */
  managed: Switch,
  /** Leave out the skill and the block in AGENTS.md. */
  hooksOnly: Switch,
  /** Replace an entry that someone has edited. */
  force: Switch,
});
export type ConnectOptions = typeof ConnectOptions.Type;

/** The command that does what a dry run with these options showed. */
export function writingCommand(options: ConnectOptions): string {
  const words = [
    "hindcast connect",
    ...agentKeys(options.agents ?? []),
    options.project && "--project",
    options.mode && `--${options.mode}`,
    options.readOnly && "--read-only",
    ...(options.allow ?? []).map((name) => `--allow ${name}`),
    options.noLimit && "--no-limit",
    options.force && "--force",
    options.hooksOnly && "--hooks-only",
    "--write",
  ];
  return words.filter(Boolean).join(" ");
}
