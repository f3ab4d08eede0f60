// Claude Code's settings files.
import { wiring } from "../../agents/claude/wiring.ts";
import { SyntaxProblem } from "../../base/formats/format.ts";
import { extensionsIn, json } from "../../base/formats/json.ts";
import { asList, asObject, isObject, type Json, type JsonObject } from "../../base/json.ts";
import { fitsNothing, LISTS } from "../policy.ts";
import type { ListEntry, ListFile, PermissionList, PermissionSystem, ReadList } from "../policy.ts";
import { reachOf } from "./entries.ts";
import { judgeBy } from "./judge.ts";

const isText = (value: Json): value is string => typeof value === "string";

/** The type of each common setting. Claude Code ignores a file in which one has another type. */
const KNOWN_KEYS: Record<string, "a list" | "an object" | "text"> = {
  permissions: "an object",
  "permissions.allow": "a list",
  "permissions.ask": "a list",
  "permissions.deny": "a list",
  "permissions.additionalDirectories": "a list",
  "permissions.defaultMode": "text",
  env: "an object",
  model: "text",
};
const IS_OF_TYPE = { "a list": Array.isArray, "an object": isObject, text: isText };

function wrongTypeIn(settings: JsonObject): string | undefined {
  const found = Object.entries(KNOWN_KEYS).find(([key, type]) => {
    const value = key.split(".").reduce<Json | undefined>((parent, name) => asObject(parent)[name], settings);
    return value !== undefined && !IS_OF_TYPE[type](value);
  });
  return found && `\`${found[0]}\` is not ${found[1]}`;
}

/** The settings as their author meant them, and why Claude Code does not take them, if it does not. */
function parseSettings(text: string): { settings: JsonObject; cause: string | undefined } {
  try {
    const settings = json.parse(text);
    const [extension] = extensionsIn(text);
    return { settings, cause: extension ? `it has ${extension}` : wrongTypeIn(settings) };
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    return { settings: {}, cause: `it is not JSON (line ${error.line})` };
  }
}

/** Only what is in the brackets is redacted, without a last wildcard, just as the command itself would be. */
function redactedEntry(entry: string, redact: (text: string) => string): string {
  const [, start, inner, end] = /^(\w+\()(.*?)((?:[: ]?\*)?\))$/s.exec(entry) ?? [];
  return inner === undefined ? redact(entry) : `${start}${redact(inner)}${end}`;
}

function read(file: ListFile, redact: (text: string) => string): ReadList {
  const { settings, cause } = parseSettings(file.text);
  const problem = cause && `Claude Code ignores the whole file, denies too: ${cause}.`;
  const permissions = asObject(settings.permissions);
  function entryOf(written: Json, list: PermissionList): ListEntry {
    const plain = isText(written) ? written : JSON.stringify(written);
    const text = redactedEntry(plain, redact);
    const reach = problem ? fitsNothing(problem) : reachOf(text, list, file);
    return { ...reach, text, list, file: file.path, holdsSecret: text !== plain };
  }
  const entries = LISTS.flatMap((list) => asList(permissions[list]).map((written) => entryOf(written, list)));
  const folders = problem ? [] : asList(permissions.additionalDirectories).filter(isText);
  return { path: file.path, scope: file.scope, entries, folders, problem };
}

function withEntries(text: string, entries: readonly string[]): string {
  if (text.trim() === "") return `${JSON.stringify({ permissions: { allow: entries } }, undefined, 2)}\n`;
  const { permissions } = json.parse(text);
  const withObject = permissions ? text : json.add(text, [], "permissions", {});
  const withList = asObject(permissions).allow
    ? withObject
    : json.add(withObject, ["permissions"], "allow", []);
  return entries.reduce(
    (edited, entry) => json.add(edited, ["permissions", "allow"], undefined, entry),
    withList,
  );
}

export const claudePermissions: PermissionSystem = {
  agent: "claude",
  title: "Claude Code",
  files: (site) => wiring.hookFiles(site) as Record<ListFile["scope"], string[]>,
  read,
  judgeBy,
  ownFile: ".claude/settings.local.json",
  entryOf(allowance) {
    // The space before the star is a word boundary: without it, `npm test*` would fit `npm testify` too.
    if (allowance.kind === "command")
      return `Bash(${allowance.words.join(" ")}${allowance.exact ? "" : " *"})`;
    if (allowance.kind === "domain") return `WebFetch(domain:${allowance.name})`;
    return allowance.kind === "tool" ? allowance.name : undefined;
  },
  withEntries,
};
