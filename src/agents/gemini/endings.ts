import type { Ending } from "../agent.ts";
import { exitedWith } from "../shared/values.ts";

/** The status lines come after the command's own output, so only the end of the text is searched. */
const STATUS_LENGTH = 400;

/** A failing command is no error to Gemini CLI: only the text for the model shows it. */
function shellEnding(text: string): Ending {
  if (
    text.includes("Command was cancelled by user") ||
    text.includes("Command was automatically cancelled")
  ) {
    return { outcome: "failed" };
  }
  if (/^(<untrusted_context>\n)?Command (moved to|is running in) (the )?background/.test(text)) {
    return { outcome: "unknown" };
  }
  const status =
    /\nExit Code: (-?\d+|\(none\))(\n(Signal|Background PIDs|Process Group PGID): .*)*(\n<\/untrusted_context>)?\s*$/.exec(
      text.slice(-STATUS_LENGTH),
    );
  if (status) return status[1] === "(none)" ? { outcome: "failed" } : exitedWith(Number(status[1]));
  return /\nSignal: (?!\(none\))/.test(text.slice(-STATUS_LENGTH)) ? { outcome: "failed" } : exitedWith(0);
}

/** How a call that Gemini CLI counts as a success really ended. */
export function completedEnding(tool: string | undefined, text: string): Ending {
  return tool === "run_shell_command" ? shellEnding(text) : { outcome: "ok" };
}
