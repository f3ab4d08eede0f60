// A call as an agent's permission check sees it: by the words as typed, not by what they mean.
import { parse } from "shell-quote";
import type { Allowance } from "../agents/allowlist.ts";
import type { CallStep } from "../event/step.ts";
import { isMcpTool } from "../suggest/command-names.ts";

const SEPARATORS = new Set(["&&", "||", ";", "|"]);
const DISCARDED_OUTPUT = / \d?>(?:&\d|\/dev\/null)(?= |;|$)/g;
/** Agents ask about a line with a substitution, a variable or a heredoc, whatever is allowed. */
const NOT_LITERAL = /[$`\n]/;
const LONGEST_LINE = 2000;

/** What Claude Code runs unasked, and Codex within its sandbox, since it only looks. */
const LOOKING = new Set(
  "cd ls cat head tail grep rg find wc echo pwd which stat nl cut tr uniq sort jq true".split(" "),
);
const LOOKING_WITH_GIT = new Set(["status", "log", "diff", "show", "rev-parse", "ls-files", "blame"]);

function typedCommands(line: string): string[][] {
  if (line.length > LONGEST_LINE || NOT_LITERAL.test(line)) return [];
  const commands: string[][] = [[]];
  for (const token of parse(line.replace(DISCARDED_OUTPUT, ""))) {
    if (typeof token === "string") commands.at(-1)?.push(token);
    else if ("pattern" in token) commands.at(-1)?.push(token.pattern);
    else if ("op" in token && SEPARATORS.has(token.op)) commands.push([]);
    else return [];
  }
  return commands.filter((words) => words.length > 0);
}

/** Each must be allowed for the call to go unasked. Empty for a call that no entry could cover. */
export function requestsOf(step: CallStep): Allowance[] {
  const { tool, actions } = step;
  if (isMcpTool(tool)) return [{ kind: "tool", name: tool }];
  if (tool === "WebFetch") return actions.map(({ target }) => ({ kind: "domain", name: target }));
  if (tool !== "Bash") return [];
  const [use, ...others] = step.detail().uses;
  if (others.length > 0) return [];
  const commands =
    use?.kind === "shell" ? typedCommands(use.command.trim()) : use?.kind === "argv" ? [use.argv] : [];
  return commands.map((words) => ({ kind: "command", words, exact: true }));
}

export function runsUnasked(request: Allowance): boolean {
  if (request.kind !== "command") return false;
  const [program = "", first = "", ...rest] = request.words;
  if (program !== "git") return LOOKING.has(program) || (program === "sed" && first === "-n");
  const isListing = ["branch", "remote"].includes(first) && rest.every((word) => word.startsWith("-"));
  return isListing || LOOKING_WITH_GIT.has(first);
}

export function startsWith(words: readonly string[], start: readonly string[]): boolean {
  return start.every((word, index) => words[index] === word);
}

export function covers(allowance: Allowance, request: Allowance): boolean {
  if (allowance.kind === "command" && request.kind === "command") {
    return (
      startsWith(request.words, allowance.words) &&
      (!allowance.exact || request.words.length === allowance.words.length)
    );
  }
  if (allowance.kind === "command" || request.kind === "command") return false;
  if (request.kind === "domain") return [request.name, "WebFetch"].includes(allowance.name);
  // `mcp__server` and `mcp__server__*` both name every tool of a server.
  return `${request.name}__`.startsWith(`${allowance.name.replace(/__\*$/, "")}__`);
}

export function nameOf(allowance: Allowance): string {
  return allowance.kind === "command" ? allowance.words.join(" ") : allowance.name;
}
