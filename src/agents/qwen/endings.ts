import { asText, type Json } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { exitedWith } from "../shared/values.ts";

/** The status lines follow the command's own output, so the last of their kind counts. */
const STATUS = /\nExit Code: (-?\d+|\(none\))\nSignal: /g;
const STATUS_LENGTH = 2000;

/** How a call ended that Qwen Code counts as a success, or as a failure. Older versions count any exit as a success. */
export function endingOf(tool: string | undefined, text: string, outcome: "ok" | "failed"): Ending {
  if (tool !== "run_shell_command") return { outcome };
  const exitCode = [...text.slice(-STATUS_LENGTH).matchAll(STATUS)].at(-1)?.[1];
  // A command that went to the background has no status yet.
  if (exitCode === undefined) return { outcome: outcome === "ok" ? "unknown" : outcome };
  return exitCode === "(none)" ? { outcome: "failed" } : exitedWith(Number(exitCode));
}

/** The ending of a call that never ran. Undefined for any other. */
export function refusalOf(status: Json | undefined, errorType: Json | undefined): Ending | undefined {
  if (status === "cancelled") return { outcome: "rejected" };
  return asText(errorType) === "execution_denied" ? { outcome: "denied" } : undefined;
}
