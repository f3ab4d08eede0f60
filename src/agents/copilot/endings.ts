import type { Ending } from "../agent.ts";
import { exitedWith } from "../shared/values.ts";

const SHELL_TOOLS = new Set(["bash", "Bash", "powershell"]);
const TRAILER_LENGTH = 200;

/** A failing command is a success to Copilot: its exit code is in the text's last line. */
export function successEnding(tool: string | undefined, text: string): Ending {
  if (!SHELL_TOOLS.has(tool ?? "")) return { outcome: "ok" };
  const exitCode = /with exit code (-?\d+)>\s*$/.exec(text.slice(-TRAILER_LENGTH))?.[1];
  return exitCode === undefined ? { outcome: "unknown" } : exitedWith(Number(exitCode));
}
