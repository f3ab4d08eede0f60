// Cursor, VS Code and Hermes keep one shell between calls, and report only the folder that the session began in.
// After `cd ~`, `rm -rf Documents` would be judged in the wrong folder, so hindcast follows the shell itself.
import { ANY_TEXT } from "../../event/partial-text.ts";
import type { Place, ShellUse } from "../../event/tool-use.ts";
import { folderAfter } from "../../shell/actions.ts";
import type { Agent, Ending, Reading } from "../agent.ts";

/** The call's line, if it runs in a shell that keeps its folder. */
export function lastingLineOf(agent: Agent, { tool, input }: Reading): ShellUse | undefined {
  if (tool === undefined || input === undefined) return undefined;
  const [use] = agent.neutral(tool, input).uses;
  return use?.kind === "shell" && use.keepsFolder ? use : undefined;
}

/** Where the line left the shell. Undefined if it never ran. A folder that may be anywhere is one under `/`. */
export function folderLeftBy(line: ShellUse, ending: Ending | undefined, place: Place): string | undefined {
  if (ending?.outcome === "denied" || ending?.outcome === "rejected") return undefined;
  const folder = folderAfter(line, place);
  return folder.startsWith(ANY_TEXT) ? `/${folder}` : folder;
}
