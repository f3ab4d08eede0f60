import type { Mode } from "../event/vocabulary.ts";
import type { LimitOptions } from "./limit.ts";
import { agentKeys } from "./target.ts";

export interface ConnectOptions extends LimitOptions {
  /** Agents' keys. With none, those that are installed. */
  readonly agents?: readonly string[] | undefined;
  /** Without it nothing is changed. */
  readonly write?: boolean | undefined;
  readonly project?: boolean | undefined;
  readonly mode?: Mode | undefined;
  /** Give the entries, with `mode` pinned in them, and leave the agents' files to the person. */
  readonly print?: boolean | undefined;
  /** Replace an entry that someone has edited. */
  readonly force?: boolean | undefined;
  /** Leave out the skill and the block in AGENTS.md. */
  readonly hooksOnly?: boolean | undefined;
}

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
