// Codex's answer to a command.
import type * as Shell from "unbash";
import { asObject } from "../../base/json.ts";
import { baseName } from "../../shell/invocation.ts";
import { parseScripts } from "../../shell/parse.ts";
import { alwaysAsked, decidedBy, FREE, lacking, LISTS, QUOTED_TEXT, strictest } from "../policy.ts";
import type { Decision, Judge, ListEntry, ProposedCall, SessionFolders } from "../policy.ts";

/** Joins a command's words into the one subject that an entry is tried on. */
export const WORD_BREAK = "\0";

const NOT_PLAIN = "a redirection, variable, glob or other shell syntax";
const SPECIAL_CHARACTER = /^=|[{}*?[\]\\~^#$`]/;
/** Not quoted, and none that declares a variable. */
const PLAIN_PROGRAM = /^(?!(export|declare|typeset|local|readonly|unset)$)[^"']+$/;

function isPlainWord(word: Shell.CommandArgument | Shell.Redirection): word is Shell.Word {
  if (word.type !== "Word") return false;
  if (!word.parts) return !SPECIAL_CHARACTER.test(word.text);
  return word.parts.every((part) => {
    if (part.type === "DoubleQuoted") return !/[$`]|\\["\\\n]/.test(part.text);
    return part.type === "SingleQuoted" || (part.type === "Literal" && !SPECIAL_CHARACTER.test(part.text));
  });
}

/** Undefined stands for a part that is more than plain or quoted words. */
function commandsIn(node: Shell.SyntaxNode): (string[] | undefined)[] {
  if (node.type === "Statement" && !node.background) return commandsIn(node.command);
  if (
    node.type === "AndOr" ||
    (node.type === "Pipeline" && node.prefixes.length === 0 && !node.operators.includes("|&"))
  ) {
    return node.commands.flatMap(commandsIn);
  }
  if (node.type !== "Command" || !node.name || node.prefix.length > 0) return [undefined];
  if (!PLAIN_PROGRAM.test(node.name.text)) return [undefined];
  const words = [node.name, ...node.suffix];
  return [words.every(isPlainWord) ? words.map(({ value }) => value) : undefined];
}

/** Codex splits a line into its commands only if all of it is plain. */
function plainCommands(line: string): string[][] | undefined {
  const hasComment = line.replace(QUOTED_TEXT, "").includes("#");
  if (hasComment) return undefined;
  const [script] = parseScripts(line, { pastLimits: false });
  const commands = script && !script.errors?.length ? script.commands.flatMap(commandsIn) : [undefined];
  return commands.every((words) => words !== undefined) ? commands : undefined;
}

/** The strictest entry that fits any of the commands. A program with a path is also tried by its name. */
function entryFor(
  commands: readonly (readonly string[])[],
  entries: readonly ListEntry[],
  folders: SessionFolders,
): ListEntry | undefined {
  const subjects = commands
    .flatMap(([program = "", ...args]) =>
      [program, ...(program.includes("/") ? [baseName(program)] : [])].map((name) => [name, ...args]),
    )
    .map((words) => words.join(WORD_BREAK));
  const fitting = entries.filter((entry) => subjects.some((subject) => entry.fits(subject, folders)));
  return fitting.toSorted((a, b) => LISTS.indexOf(b.list) - LISTS.indexOf(a.list))[0];
}

function asksToLeaveSandbox(step: ProposedCall): boolean {
  const input = asObject(step.detail().input);
  return input.sandbox_permissions === "require_escalated" || input.with_escalated_permissions === true;
}

function isForcedRemoval([program, flag = ""]: readonly string[]): boolean {
  return program === "rm" && /^-\w*f/.test(flag);
}

export function judgeBy(entries: readonly ListEntry[]): Judge {
  return (step, setting) => {
    // Its rules are about commands only.
    if (step.tool !== "Bash") return FREE;
    const [use] = step.detail().uses;
    if (use?.kind !== "shell" && use?.kind !== "argv") return undefined;
    if (use.kind === "shell" && use.dialect) return undefined;
    // Without a rule, a command runs in the sandbox unasked.
    const asks = setting.leavesSandbox || asksToLeaveSandbox(step);
    const commands = use.kind === "argv" ? [use.argv] : plainCommands(use.command);
    if (!commands) {
      const line = use.kind === "shell" ? use.command : "";
      const entry = entryFor(
        [
          ["/bin/bash", "-lc", line],
          ["/bin/bash", "-c", line],
        ],
        entries,
        setting,
      );
      return entry ? decidedBy(entry) : asks ? alwaysAsked(NOT_PLAIN) : FREE;
    }
    const parts = commands.map((words): Decision => {
      const entry = entryFor([words], entries, setting);
      if (entry) return decidedBy(entry, words);
      return asks || isForcedRemoval(words) ? lacking({ kind: "command", words, exact: true }) : FREE;
    });
    return strictest(parts);
  };
}
