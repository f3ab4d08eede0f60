import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { AGENT_KEYS } from "../../connect/target.ts";
import { MODES } from "../../event/vocabulary.ts";
import { connect } from "./operation.ts";
import { HindcastError } from "../shared/operation.ts";
import { connectView, entriesAdvice, entriesView } from "./view.ts";
import { json, optionalFlag, show, switchFlag } from "../shared/output.ts";

const flags = {
  words: Argument.String("agent").pipe(
    Argument.withDescription(`Of ${AGENT_KEYS.join(", ")} (default: those installed)`),
    Argument.variadic(),
  ),
  write: switchFlag("write", "Make the changes. Without it, only show them"),
  project: switchFlag("project", "Connect in this project's settings, not in yours"),
  mode: optionalFlag(Flag.Literals("mode", MODES), "Set the mode too"),
  observe: switchFlag("observe", "Same as --mode observe"),
  enforce: switchFlag("enforce", "Same as --mode enforce"),
  off: switchFlag("off", "Same as --mode off"),
  readOnly: switchFlag("read-only", "Refuse every call that does more than read or search"),
  allow: Flag.String("allow").pipe(
    Flag.withDescription("Refuse every tool but these, by exact name"),
    Flag.withMetavar("NAME…"),
    Flag.atLeast(0),
  ),
  noLimit: switchFlag("no-limit", "Lift --read-only or --allow"),
  print: switchFlag("print", "Print the entry for config that you manage; a mode is pinned in it"),
  hooksOnly: switchFlag("hooks-only", "Leave out the skill and the block in AGENTS.md"),
  force: switchFlag("force", "Replace an entry that someone has edited"),
  json,
};

/** In `--allow Read Grep`, the parser takes `Grep` for an agent. */
function isToolName(word: string): boolean {
  const allowAt = process.argv.findIndex((arg) => /^--allow(=|$)/.test(arg));
  return allowAt >= 0 && process.argv.indexOf(word) > allowAt && !AGENT_KEYS.includes(word);
}

async function saysYes(question: string): Promise<boolean> {
  const { createInterface } = await import("node:readline");
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close it with no answer.
  const answer = await new Promise<string>((resolve) =>
    terminal.on("close", () => resolve("")).question(question, resolve),
  );
  terminal.close();
  return /^y/i.test(answer.trim());
}

/** Only a person is asked. A script has the command under "Next". */
const offerImport = Effect.gen(function* () {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return;
  if (!(yield* Effect.promise(() => saysYes("\nImport your agents' earlier sessions now? [y/N] ")))) return;
  const [{ importHistory }, { importView }] = yield* Effect.promise(() =>
    Promise.all([import("../import/operation.ts"), import("../import/view.ts")]),
  );
  yield* show(yield* importHistory(), false, (result) => importView(result, []));
});

export const command = Command.make("connect", flags, ({ words, ...options }) =>
  Effect.gen(function* () {
    const [mode, other] = MODES.filter((each) => options[each] || options.mode === each);
    if (other)
      return yield* new HindcastError({ message: `Choose one mode, not both ${mode} and ${other}.` });
    const allow = [...options.allow, ...words.filter(isToolName)].flatMap((names) => names.split(/\s*,\s*/));
    const result = yield* connect({
      ...options,
      mode,
      allow,
      agents: words.filter((word) => !isToolName(word)),
    });
    yield* show(result, options.json, options.print ? entriesView : connectView);
    if (options.print && !options.json) console.error(entriesAdvice(result));
    if (result.written && result.history.length > 0 && !options.json) yield* offerImport;
  }),
).pipe(
  Command.withDescription("Wire coding agents to hindcast (a dry run without --write)"),
  Command.withExamples([
    { command: "hindcast connect", description: "Show what would change for the agents on this machine" },
    { command: "hindcast connect claude codex --write", description: "Record these two; block nothing" },
    { command: "hindcast connect --project --read-only --write", description: "Let agents only read here" },
    {
      command: "hindcast connect claude --print --enforce",
      description: "An entry to paste, pinned to enforce",
    },
  ]),
);
