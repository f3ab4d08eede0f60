import { existsSync } from "node:fs";
import path from "node:path";
import { defineCommand } from "../shared/command.ts";
import { choiceFlag, countFlag, json, rulesFlag, switchFlag, wordsArgument } from "../shared/flags.ts";
import { show } from "../shared/output.ts";
import { queryFlags } from "../shared/query.ts";
import { selectionFlags, storedSelectionFlags } from "../shared/selection.ts";
import { find } from "./operation.ts";
import { GROUP_KEYS } from "./result.schema.ts";
import { findView } from "./view.ts";

const LINES = 20;

/** In `--from A B` the parser takes `B` for a word of the text. It is a path if it exists and follows `A` directly. */
function textAndPaths(
  words: readonly string[],
  from: readonly string[],
  cwd: string,
): { text: string; from: string[] } {
  const paths = new Set(from);
  for (const word of words) {
    const before = process.argv[process.argv.lastIndexOf(word) - 1] ?? "";
    if (paths.has(before.replace(/^--from=/, "")) && existsSync(path.resolve(cwd, word))) paths.add(word);
  }
  return { text: words.filter((word) => !paths.has(word)).join(" "), from: [...paths] };
}

export const command = defineCommand({
  name: "find",
  description: "Search every session, for text or for what calls did",
  examples: {
    "hindcast find migration": "In commands, prompts, paths and outputs",
    "hindcast find --deletes 'db/seeds/*'": "Which session deleted it, however that was spelled",
    "hindcast find --run 'git push --force' --all-projects": "A command, in every project",
    "hindcast find --by host": "Which hosts were contacted",
  },
  flags: {
    words: wordsArgument("text", "Text in a prompt, or in a call's input or output, in any letter case"),
    ...queryFlags,
    by: choiceFlag("by", GROUP_KEYS, "Count the hits in groups"),
    last: countFlag("last", `Only the latest N hits (default: ${LINES}; as JSON, 100)`),
    all: switchFlag("all", "Every hit or group, however many"),
    rules: rulesFlag,
    ...storedSelectionFlags,
    from: selectionFlags.from,
    json,
  },
  async run({ words, ...given }, workspace) {
    const flags = { ...given, ...textAndPaths(words, given.from, workspace.cwd) };
    const last = flags.last ?? (flags.json ? undefined : LINES);
    show(await find({ ...flags, last }, workspace), flags, findView);
  },
});
