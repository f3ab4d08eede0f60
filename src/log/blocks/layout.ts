// A block packs the steps of some hundred events, sorted by time, so that replay reads one row for them
// all and allocates little. The layout belongs to one build: another build derives its own.
//
//   numbers   a count and each step's time (float64), then each step's words (int32)
//   strings   a JSON list; words refer to it, and 0 means "none"
//   commands  JSON, one list a command, parsed only when a rule looks at that command
import type { Command, Effect } from "../../event/action.ts";
import type { Step } from "../../event/step.ts";

export interface Block {
  readonly numbers: Buffer;
  readonly strings: string;
  readonly commands: Buffer;
}

/** A step with the source of its event, which not every kind of step carries. */
export interface SourcedStep {
  readonly step: Step;
  readonly live: boolean;
}

export const STEP_KINDS = ["call", "result", "tokens", "prompt", "turn-end", "permission"] as const;
export const EFFECTS: readonly Effect[] = [
  "none",
  "read",
  "execute",
  "write",
  "download",
  "delete",
  "fetch",
  "send",
];

/** A step's first word: its kind, its mode or outcome, and flags. */
export const KIND_MASK = 0b111;
export const VARIANT_SHIFT = 3;
export const VARIANT_MASK = 0b111;
export const LIVE = 1 << 6;
export const BLOCKED = 1 << 7;
export const ASKED = 1 << 8;
export const APPROVED = 1 << 9;
export const FINISHES_AT_ONCE = 1 << 10;
export const ERASED = 1 << 11;

/** An action's first word: its effect, flags, and its command's index. */
export const EFFECT_MASK = 0b111;
export const RECURSIVE = 1 << 3;
export const SHOWN = 1 << 4;
export const HAS_CONTENT = 1 << 5;
export const HAS_COMMAND = 1 << 6;
export const COMMAND_SHIFT = 7;

type Values<Keys extends readonly (keyof Command)[]> = { [Place in keyof Keys]: Command[Keys[Place]] };
type CommandRow = Values<
  [
    "index",
    "program",
    "args",
    "options",
    "env",
    "via",
    "cwd",
    "inputFrom",
    "codeFrom",
    "needsSuccessOf",
    "lacksSuccessOf",
    "decidesStatus",
    "readOnly",
  ]
>;

export function encodeCommand(command: Command): string {
  const row: CommandRow = [
    command.index,
    command.program,
    command.args,
    command.options,
    command.env,
    command.via,
    command.cwd,
    command.inputFrom,
    command.codeFrom,
    command.needsSuccessOf,
    command.lacksSuccessOf,
    command.decidesStatus,
    command.readOnly,
  ];
  return JSON.stringify(row);
}

export function decodeCommand(text: string): Command {
  const [
    index,
    program,
    args,
    options,
    env,
    via,
    cwd,
    inputFrom,
    codeFrom,
    needsSuccessOf,
    lacksSuccessOf,
    decidesStatus,
    readOnly,
  ] = JSON.parse(text) as CommandRow;
  return {
    index,
    program,
    args,
    options,
    env,
    via,
    cwd,
    inputFrom,
    codeFrom,
    needsSuccessOf,
    lacksSuccessOf,
    decidesStatus,
    readOnly,
  };
}
