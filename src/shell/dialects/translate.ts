// Other shells' scripts are rewritten as POSIX scripts, so that one walker judges them all.
import type { Dialect } from "../../event/tool-use.ts";
import { fromCmd } from "./cmd.ts";
import { fromFish } from "./fish.ts";
import { fromPowerShell } from "./powershell.ts";
import type { Translation } from "./source.ts";

export const TRANSLATORS: Record<Dialect, (source: string) => Translation> = {
  powershell: fromPowerShell,
  cmd: fromCmd,
  fish: fromFish,
  // The walker reads zsh's common forms in any line, since agents' Bash tools run zsh on macOS.
  zsh: (script) => ({ script, isWhole: true }),
};

/** Starts of a line that no POSIX shell would run: a cmdlet, `$name =`, `foreach ($`, `rm -Recurse`. */
const POWERSHELL_START =
  /^\s{0,40}(?:cd [^;\n]{1,300}[;\n]\s{0,40})?(?:[A-Z][a-z]+-[A-Z][A-Za-z]+(?:\s|$)|\$[\w:]+ ?=|(?:foreach|if) \((?:\$\w|Test-Path|-not)|(?:rm|del|rmdir) [^\n;|&]{0,300}-Recurse\b)/;
const LATER_CMDLET = /[;|&\n] {0,8}(?:Get|Set|Remove|New|Copy|Move|Select|Where|Invoke|Out)-[A-Z][a-z]/;
const CMD_START = /^\s{0,40}(?:rd|rmdir|del) \/[sqf]\b/i;

/** Several agents have one shell tool for all systems, and do not say that on Windows it runs PowerShell or cmd. */
export function apparentDialect(script: string): Dialect | undefined {
  if (POWERSHELL_START.test(script)) return "powershell";
  const hasCmdlet = LATER_CMDLET.test(script) && !script.includes("<<");
  if (hasCmdlet && LATER_CMDLET.test(script.replace(/"[^"]*"?|'[^']*'?|#.*/g, ""))) return "powershell";
  return CMD_START.test(script) ? "cmd" : undefined;
}
