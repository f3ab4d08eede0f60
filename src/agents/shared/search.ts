// Tools that search the contents of files. What they read depends on their filter, what they show on their mode.
import { asObject, asText, type Json } from "../../base/json.ts";
import { ANY_DEPTH, isKnown } from "../../event/partial-text.ts";
import type { ToolUse } from "../../event/tool-use.ts";
import { expandBraces } from "../../shell/braces.ts";
import { globAsPartial } from "../../shell/paths.ts";
import { isSecretFile } from "../../shell/secret-files.ts";
import { kind, textsAt, type ToolKind } from "./tools.ts";

const FOLDER_KEYS = ["path", "paths", "file_path", "dir_path", "target_directory", "target_directories"];
const FILTER_KEYS = "glob include include_pattern includePattern file_glob glob_pattern file_pattern".split(
  " ",
);
const MODES_WITHOUT_LINES = ["files_with_matches", "files_only", "file_paths", "count"];
/** How many characters a filter's braces may expand to. */
const MAX_EXPANSION = 100_000;

/** A filter may hold several globs, in braces or between commas or spaces. Exclusions are left out. */
function globsIn(filter: string): string[] {
  let left = MAX_EXPANSION;
  const expanded = expandBraces(filter, (cost) => (left -= cost) >= 0) ?? [filter.replace(/[{}]/g, ",")];
  const globs = expanded.flatMap((each) => each.split(/[\s,]+/));
  return [...new Set(globs)].filter((glob) => glob !== "" && !glob.startsWith("!"));
}

/** Whether a glob picks out one file or secret files. `*.ts` says no more than the folder does. */
function isTelling(glob: string): boolean {
  return isKnown(globAsPartial(glob)) || isSecretFile(glob.replaceAll("*", ""));
}

function pathUnder(folder: string, glob: string): string {
  const names = glob.split("/").map((name) => (name === "**" ? ANY_DEPTH : globAsPartial(name)));
  if (glob.startsWith("/")) return names.join("/");
  return [folder, ...(names.length === 1 ? [ANY_DEPTH] : []), ...names].join("/");
}

function searchUses(input: Json, usualMode: string): ToolUse[] {
  const { output_mode: mode, names_only: namesOnly } = asObject(input);
  const isHidden = namesOnly === true || MODES_WITHOUT_LINES.includes(asText(mode) ?? usualMode);
  const named = textsAt(input, FOLDER_KEYS);
  const folders = named.length > 0 ? named : ["."];
  const globs = textsAt(input, FILTER_KEYS).flatMap(globsIn).filter(isTelling);
  const filtered = folders.flatMap((folder) => globs.map((glob) => pathUnder(folder, glob)));
  return [...folders, ...filtered].map((path) => ({ kind: "read", path, ...(isHidden && { isHidden }) }));
}

/** Shows the lines that match, unless it is told not to. */
export const GREP: ToolKind = kind("Grep", (input) => searchUses(input, "content"));
/** Shows only the names of the files that match, unless it is asked for the lines. */
export const NAMING_GREP: ToolKind = kind("Grep", (input) => searchUses(input, "files_with_matches"));
