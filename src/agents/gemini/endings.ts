import type { Ending } from "../agent.ts";
import { exitedWith } from "../shared/values.ts";

/** The status lines come after the command's own output, so only the end of the text is searched. */
const STATUS_LENGTH = 400;
const EXIT_CODE =
  /\nExit Code: (-?\d+|\(none\))(?:\n(?:Signal|Background PIDs|Process Group PGID): .*)*(?:\n<\/untrusted_context>)?\s*(?:$|<hook_context>)/;
const CANCELLED = /^(?:<untrusted_context>\n)?Command was (?:automatically )?cancelled/;
const IN_BACKGROUND = /^(?:<untrusted_context>\n)?Command (?:moved to|is running in) background/;

/** A failing command is no error to Gemini CLI: only the text for the model shows it. */
function shellEnding(text: string): Ending {
  if (CANCELLED.test(text)) return { outcome: "failed" };
  if (IN_BACKGROUND.test(text)) return { outcome: "unknown" };
  const status = text.slice(-STATUS_LENGTH);
  const exitCode = EXIT_CODE.exec(status)?.[1] ?? "0";
  if (exitCode === "(none)" || /\nSignal: [1-9S]/.test(status)) return { outcome: "failed" };
  return exitedWith(Number(exitCode));
}

/** How a call that Gemini CLI counts as a success really ended. */
export function completedEnding(tool: string | undefined, text: string): Ending {
  return tool === "run_shell_command" ? shellEnding(text) : { outcome: "ok" };
}

const REJECTED = /^\[Operation Cancelled\] Reason: User (?:denied execution|did not allow)/;
const DENIED =
  /^Tool execution (?:blocked|denied by policy|for "[^"]*" (?:denied by policy|requires user confirmation))/;

export function errorEnding(text: string): Ending {
  if (REJECTED.test(text)) return { outcome: "rejected" };
  return { outcome: DENIED.test(text) ? "denied" : "failed" };
}
