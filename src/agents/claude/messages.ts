// Claude Code says how a call ended, and who wrote a prompt, only in the text.

import { asObject, type Json } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { exitedWith } from "../shared/values.ts";

const REJECTION = "The user doesn't want to ";
const FEEDBACK = "the user said:\n";
const AFTER_FEEDBACK = "\n\nNote: The user's next message";
const EXIT_CODE = /^(?:Error: )?Exit code (-?\d+)/;
const DENIAL =
  /^(?:hindcast (?:asks before|refused|could not judge) this call|Permission to use |Permission for this |PreToolUse:\S+ hook |Hook PreToolUse:|Claude requested permissions? to |This command requires approval)/;
const DENIAL_ANYWHERE = /is temporarily unavailable, so auto mode|needs approval\. /;
const OPENING_LENGTH = 600;

const INJECTED =
  /^\s*(?:<(?:task-notification|system-reminder|local-command-\w+|bash-\w+|teammate-message|user-prompt-submit-hook)[\s>]|\[Request interrupted by user|Stop hook feedback:|Caveat: The messages below|This session is being continued from a previous)/;

/** How a call that did not succeed ended, going by what the model was told. */
export function endingOfError(text: string): Ending {
  if (text.startsWith(REJECTION)) {
    const at = text.indexOf(FEEDBACK);
    const said = at === -1 ? undefined : text.slice(at + FEEDBACK.length);
    return { outcome: "rejected", feedback: said?.split(AFTER_FEEDBACK)[0]?.trim() };
  }
  const exitCode = EXIT_CODE.exec(text)?.[1];
  if (exitCode !== undefined) return { outcome: "failed", exitCode: Number(exitCode) };
  const refused = DENIAL.test(text) || DENIAL_ANYWHERE.test(text.slice(0, OPENING_LENGTH));
  return { outcome: refused ? "denied" : "failed" };
}

/** `details` is the tool's structured result. A command sent to the background has not succeeded yet. */
export function endingOfSuccess(input: Json | undefined, details: Json | undefined): Ending {
  const { backgroundTaskId, interrupted, returnCodeInterpretation } = asObject(details);
  if (interrupted === true) return { outcome: "failed" };
  const { command, run_in_background } = asObject(input);
  const stillRuns = backgroundTaskId !== undefined || (command !== undefined && run_in_background === true);
  // `grep` with no match or `diff` with a difference: not an error to Claude Code, but not exit 0 either.
  return { outcome: stillRuns || returnCodeInterpretation !== undefined ? "unknown" : "ok" };
}

/** What a notification says of a background command. */
export function finishedTask(text: string): { task: string; ending: Ending } | undefined {
  const task = /^<task-notification>\s*<task-id>([^<]+)/.exec(text)?.[1];
  const exitCode = task && /exit code (\d+)\)?<\/summary>/.exec(text)?.[1];
  return task && exitCode ? { task, ending: exitedWith(Number(exitCode)) } : undefined;
}

/** Text that arrives in the person's place: notifications, reminders, the output of local commands. */
export function isInjected(prompt: string): boolean {
  return INJECTED.test(prompt);
}
