// Agents have much the same tools under other names, and rename their arguments between versions. So each
// kind of tool is described once, with every known spelling, and an agent only says which kind a name is.
import { asList, asObject, asText, parseJson, type Json } from "../../base/json.ts";
import { ANY_CHARACTER, ANY_DEPTH, ANY_NAME } from "../../event/partial-text.ts";
import type { NeutralCall, ToolUse } from "../../event/tool-use.ts";

export type ToolKind = (input: Json) => NeutralCall;
export type ToolTable = Readonly<Record<string, ToolKind>>;

const COMMAND_KEYS = ["command", "cmd"];
const FOLDER_KEYS = ["workdir", "dir_path", "directory", "working_directory", "cwd"];
const FILE_KEYS = "file_path filePath path absolute_path target_file notebook_path target_notebook".split(
  " ",
);
const SEARCH_KEYS = ["path", "paths", "dir_path", "target_directory"];
const WHOLE_TEXT_KEYS = ["content", "contents", "file_text"];
const NEW_TEXT_KEYS = [
  "new_string",
  "newString",
  "new_str",
  "new_text",
  "new_source",
  "newCode",
  "code",
  "diff",
];
const PATCH_KEYS = ["patchText", "patch", "input"];

/** Some agents hand a tool's arguments over as JSON in a string. */
export function decodeArguments(input: Json): Json {
  return typeof input === "string" && input.startsWith("{") ? (parseJson(input) ?? input) : input;
}

/** The strings under these keys, whether each holds one or a list. */
export function textsAt(input: Json | undefined, keys: readonly string[]): string[] {
  const fields = asObject(input);
  return keys.flatMap((key) => fields[key]).filter((value): value is string => asText(value) !== undefined);
}

export function firstText(input: Json, keys: readonly string[]): string | undefined {
  return asText(input) ?? textsAt(input, keys)[0];
}

export function kind(tool: string, uses: (input: Json) => ToolUse[] = () => []): ToolKind {
  return (input) => ({ tool, uses: uses(input) });
}

function wordsOf(list: Json | undefined): string[] {
  return asList(list).map((word) => (typeof word === "string" ? word : JSON.stringify(word)));
}

/** A line for the shell, or a program with its arguments. */
export function commandUses(input: Json): ToolUse[] {
  const { command: given, args } = asObject(input);
  const [cwd] = textsAt(input, FOLDER_KEYS);
  const place = cwd === undefined ? {} : { cwd };
  if (Array.isArray(given)) return [{ kind: "argv", argv: wordsOf(given), ...place }];
  const command = firstText(input, COMMAND_KEYS);
  if (command === undefined) return [];
  if (asList(args).length === 0) return [{ kind: "shell", command, ...place }];
  return [{ kind: "argv", argv: [command, ...wordsOf(args)], ...place }];
}

export function reading(paths: readonly string[]): ToolUse[] {
  return paths.map((path) => ({ kind: "read", path }));
}

export function readingGlobs(globs: readonly string[]): ToolUse[] {
  const partlyKnown = (glob: string): string =>
    glob.replaceAll("**", ANY_DEPTH).replaceAll("*", ANY_NAME).replaceAll("?", ANY_CHARACTER);
  return reading(globs.map(partlyKnown));
}

export function fetching(urls: readonly string[]): ToolUse[] {
  return urls.map((url) => ({ kind: "fetch", url }));
}

/** Several edits of one file may come as a list. */
export function writeUses(input: Json): ToolUse[] {
  const edits = [input, ...asList(asObject(input).edits)];
  const texts = edits.flatMap((edit) => textsAt(edit, [...WHOLE_TEXT_KEYS, ...NEW_TEXT_KEYS]));
  return textsAt(input, FILE_KEYS).map((path) => ({ kind: "write", path, content: texts.join("\n") }));
}

function patchUses(input: Json): ToolUse[] {
  const patch = firstText(input, PATCH_KEYS);
  return patch === undefined ? [] : [{ kind: "patch", patch }];
}

function searchUses(input: Json): ToolUse[] {
  const folders = textsAt(input, SEARCH_KEYS);
  return reading(folders.length > 0 ? folders : ["."]);
}

/** Runs code that is not a POSIX shell line. */
export function opaque(tool: string, ...keys: string[]): ToolKind {
  return kind(tool, (input) => [{ kind: "opaque", text: firstText(input, keys) ?? "" }]);
}

export const SHELL = kind("Bash", commandUses);
export const POWERSHELL = opaque("PowerShell", ...COMMAND_KEYS);
export const READ = kind("Read", (input) =>
  reading(typeof input === "string" ? [input] : textsAt(input, FILE_KEYS)),
);
export const WRITE = kind("Write", writeUses);
/** Some agents give their patch tool the name of their edit tool. */
export const EDIT = kind("Edit", (input) => [...writeUses(input), ...patchUses(input)]);
export const DELETE = kind("Delete", (input) =>
  textsAt(input, FILE_KEYS).map((path) => ({ kind: "delete", path })),
);
export const GREP = kind("Grep", searchUses);
export const GLOB = kind("Glob");
export const FETCH = kind("WebFetch", (input) => fetching(textsAt(input, ["url", "urls"])));
export const WEB_SEARCH = kind("WebSearch");
export const SUBAGENT = kind("Agent");
export const TODO = kind("TodoWrite");
export const QUESTION = kind("AskUserQuestion");
export const SKILL = kind("Skill");

/** Makes an agent's `neutral`. `mcpName` splits a name that is not in the table into server and tool. */
export function neutralFrom(table: ToolTable, mcpName?: RegExp): (tool: string, input: Json) => NeutralCall {
  return (tool, input) => {
    const known = Object.hasOwn(table, tool) ? table[tool] : undefined;
    if (known) return known(decodeArguments(input));
    const parts = tool.startsWith("mcp__") ? undefined : mcpName?.exec(tool);
    return { tool: parts ? `mcp__${parts[1]}__${parts[2]}` : tool, uses: [] };
  };
}
