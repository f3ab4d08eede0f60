import { AGENT_KEYS } from "../../connect/target.ts";
import { MODES } from "../../event/vocabulary.ts";
import type { Workspace } from "../../home/workspace.ts";
import { defineCommand } from "../shared/command.ts";
import { choiceFlag, json, listFlag, switchFlag, wordsArgument } from "../shared/flags.ts";
import { confirm, hasKeyboard } from "../shared/keyboard.ts";
import { print, show } from "../shared/output.ts";
import { connect } from "./operation.ts";
import { connectView, entriesAdvice, entriesView } from "./view.ts";

/** In `--allow Read Grep`, the parser takes `Grep` for an agent. */
function isToolName(word: string): boolean {
  const allowAt = process.argv.findIndex((arg) => /^--allow(=|$)/.test(arg));
  return allowAt >= 0 && process.argv.indexOf(word) > allowAt && !AGENT_KEYS.includes(word);
}

async function offerImport(workspace: Workspace): Promise<void> {
  if (!(await confirm("\nImport your agents' earlier sessions now?"))) return;
  const { importHistory } = await import("../import/operation.ts");
  const { importView } = await import("../import/view.ts");
  print(importView(await importHistory({}, workspace), []));
}

export const command = defineCommand({
  name: "connect",
  description: "Wire coding agents to hindcast (a dry run without --write)",
  examples: {
    "hindcast connect": "Show what would change for the agents on this machine",
    "hindcast connect claude codex --write": "Record these two; block nothing",
    "hindcast connect --project --read-only --write": "Let agents only read here",
    "hindcast connect claude --print --enforce": "An entry to paste, pinned to enforce",
  },
  flags: {
    words: wordsArgument("agent", `Of ${AGENT_KEYS.join(", ")} (default: those installed)`),
    write: switchFlag("write", "Make the changes. Without it, only show them"),
    project: switchFlag("project", "Connect in this project's settings, not in yours"),
    mode: choiceFlag("mode", MODES, "Set the mode too"),
    observe: switchFlag("observe", "Same as --mode observe"),
    enforce: switchFlag("enforce", "Same as --mode enforce"),
    off: switchFlag("off", "Same as --mode off"),
    readOnly: switchFlag("read-only", "Refuse every call that does more than read or search"),
    allow: listFlag("allow", "NAME…", "Refuse every tool but these, by exact name"),
    noLimit: switchFlag("no-limit", "Lift --read-only or --allow"),
    print: switchFlag("print", "Print the entry for config that you manage; a mode is pinned in it"),
    managed: switchFlag(
      "managed",
      "Print the entry for an administrator's settings, which users cannot switch off",
    ),
    hooksOnly: switchFlag("hooks-only", "Leave out the skill and the block in AGENTS.md"),
    force: switchFlag("force", "Replace an entry that someone has edited"),
    json,
  },
  async run({ words, ...flags }, workspace) {
    const allow = [...flags.allow, ...words.filter(isToolName)];
    const agents = words.filter((word) => !isToolName(word));
    const result = await connect({ ...flags, allow, agents }, workspace);
    const isPrinted = flags.print || flags.managed;
    show(result, flags, isPrinted ? entriesView : connectView);
    if (flags.json) return;
    if (isPrinted) console.error(entriesAdvice(result));
    if (result.written && result.history.length > 0 && hasKeyboard()) await offerImport(workspace);
  },
});
