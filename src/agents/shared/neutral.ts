// From an agent's table of tools to its `neutral`. What a tool outside the table does is guessed.
import { asObject, asText, isObject, type Json } from "../../base/json.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import type { NeutralCall, ToolUse } from "../../event/tool-use.ts";
import { GREP } from "./search.ts";
import * as tools from "./tools.ts";

const COMMAND_KEYS = [
  ...tools.COMMAND_KEYS,
  "command_line",
  "commandLine",
  "CommandLine",
  "shell_command",
  "argv",
];
const CODE_KEYS = ["code", "script"];
const PATH_KEYS = [
  ...tools.FILE_KEYS,
  "paths",
  "file_paths",
  "filePaths",
  "filepath",
  "file",
  "filename",
  "file_name",
  "fileName",
  "relative_path",
];
const URL_KEYS = ["url", "urls", "uri", "endpoint"];
const SOURCE_KEYS = ["source", "from", "old_path", "source_path"];
const PLAIN_KEYS = [...COMMAND_KEYS, "commands", ...CODE_KEYS, ...PATH_KEYS, ...URL_KEYS, ...SOURCE_KEYS];
const BODY_KEYS = ["body", "data", "json", "payload"];

/** What the words of a tool's name say that it does. The first that fits counts. */
const VERBS = Object.entries({
  runs: "bash sh zsh shell terminal exec execute run cmd command process eval start spawn launch",
  deletes: "delete remove rm unlink trash",
  moves: "move rename mv",
  writes: "write edit create save append insert replace patch update mkdir screenshot",
  sends: "post put send upload",
  searches: "grep search",
  lists: "list ls glob find tree stat exists info diagnostics",
  reads:
    "read view cat open show outline unfold inspect analyze parse get load fetch navigate goto browse browser crawl crawling scrape request http",
}).map(([deed, words]) => ({ deed, words: new Set(words.split(" ")) }));
/** Without one of these in its name or its argument's, a tool's `path` may be a route or a page of a wiki. */
const FILE_WORDS = /file|\b(?:fs|dir|directory|folder|editor|symbols?|relative_path)\b/i;

function wordsOf(name: string): string[] {
  return name.split(/[^A-Za-z\d]+|(?<=[a-z\d])(?=[A-Z])/).map((word) => word.toLowerCase());
}

function deedOf(words: readonly string[]): string | undefined {
  return VERBS.find((verbs) => words.some((word) => verbs.words.has(word)))?.deed;
}

const UNCLEAR: ToolUse = { kind: "more", isUnclear: true };
// A tool with a path or an address runs no command, so these leave only the rules about files or hosts undecided.
const ANY_FILE = [tools.reading, tools.writing, tools.deleting].flatMap((use) => use([ANY_TEXT]));
const ANY_HOST: ToolUse[] = [{ kind: "send", url: ANY_TEXT }];

function commandGuess(input: Json, deed: string | undefined): ToolUse[] {
  const fields = asObject(input);
  const command =
    asText(input) ?? COMMAND_KEYS.map((key) => fields[key]).find((value) => value !== undefined);
  // Many tools take a subcommand, such as `view`, under the name `command`. That is one word.
  const text = asText(command) ?? "";
  if (deed !== "runs") return command !== input && /\s/.test(text) ? [{ kind: "opaque", text }] : [];
  if (command !== undefined) return tools.commandUses({ ...fields, command });
  const lines = tools.textsAt(input, ["commands"]).flatMap(tools.commandUses);
  return tools.textsAt(input, CODE_KEYS).length > 0 ? [UNCLEAR] : lines;
}

function pathGuess(input: Json, deed: string | undefined, name: string): ToolUse[] {
  const keys = PATH_KEYS.filter((key) => tools.textsAt(input, [key]).length > 0);
  const paths = tools.textsAt(input, keys);
  const isAboutFiles = FILE_WORDS.test(`${name} ${keys.join(" ")}`);
  if (deed === "moves" && isAboutFiles) {
    const from = [...paths, ...tools.textsAt(input, SOURCE_KEYS)];
    const to = tools.textsAt(input, ["destination", "to", "new_path", "destination_path"]);
    return [...tools.deleting(from), ...tools.writing(to)];
  }
  if (paths.length === 0 || deed === "lists") return [];
  if (deed === "searches") return [...GREP({ ...asObject(input), path: paths }).uses];
  if (isAboutFiles && deed === "deletes") return tools.deleting(paths);
  if (isAboutFiles && deed === "writes") return tools.writing(paths, tools.writtenText(input) || undefined);
  return isAboutFiles && deed === "reads" ? tools.reading(paths) : ANY_FILE;
}

function addressGuess(input: Json, deed: string | undefined): ToolUse[] {
  const fields = asObject(input);
  const urls = tools.textsAt(input, URL_KEYS).filter((url) => /^(?:https?|wss?):\/\//i.test(url));
  if (urls.length === 0) return [];
  if (deed !== "reads" && deed !== "sends") return ANY_HOST;
  const sends = deed === "sends" || BODY_KEYS.some((key) => fields[key]);
  return urls.map((url) => ({ kind: sends ? "send" : "fetch", url }));
}

/**
 * `writeFile` with a `path` writes it, and `execute_bash` with a `command` runs it. Where the name does not say
 * what happens to a path or an address, rules about files or hosts are undecided.
 */
function guessUses(tool: string, input: Json): ToolUse[] {
  const fields = asObject(input);
  // Some agents reach every MCP tool through one of their own, which takes its name and its arguments.
  const [innerTool] = tools.textsAt(input, ["toolName", "tool_name", "tool", "name"]);
  const inner = tools.decodeArguments(fields.arguments ?? null);
  if (innerTool && isObject(inner)) return guessUses(innerTool, { ...inner, arguments: undefined });
  if (typeof input !== "string" && !PLAIN_KEYS.some((key) => key in fields)) return [];
  const words = wordsOf(tool);
  // An MCP server's name says what the tool is about, but not what it does.
  const ownWords = wordsOf(tool.replace(/^mcp__.*__/, ""));
  const named = deedOf(ownWords);
  // `str_replace_editor` with the command `view` only reads.
  const subcommand = named === "runs" ? undefined : deedOf([asText(fields.command) ?? ""]);
  const deed = subcommand === "runs" ? named : (subcommand ?? named);
  const commands = commandGuess(input, deed);
  const uses =
    commands.length > 0
      ? commands
      : [...pathGuess(input, deed, words.join(" ")), ...addressGuess(input, deed)];
  return uses.length === 0 || uses.includes(UNCLEAR) ? uses : [...uses, { kind: "more" }];
}

/** Makes an agent's `neutral`. `mcpName` splits a name that is not in the table into server and tool. */
export function neutralFrom(
  table: tools.ToolTable,
  mcpName?: RegExp,
): (tool: string, input: Json) => NeutralCall {
  return (ownTool, given) => {
    const input = tools.decodeArguments(given);
    const known = Object.hasOwn(table, ownTool) ? table[ownTool] : undefined;
    if (known) return known(input);
    const parts = ownTool.startsWith("mcp__") ? undefined : mcpName?.exec(ownTool);
    const tool = parts ? `mcp__${parts[1]}__${parts[2]}` : ownTool;
    return { tool, uses: guessUses(ownTool, input) };
  };
}
