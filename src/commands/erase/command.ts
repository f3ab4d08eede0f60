import { text } from "node:stream/consumers";
import * as NodeServices from "@effect/platform-node/NodeServices";
import * as Argument from "effect/cli/Argument";
import * as Prompt from "effect/cli/Prompt";
import * as Effect from "effect/Effect";
import * as Redacted from "effect/Redacted";
import { defineCommand } from "../shared/command.ts";
import { json, seqArgument, switchFlag, textFlag } from "../shared/flags.ts";
import { confirm, hasKeyboard } from "../shared/keyboard.ts";
import { print, show } from "../shared/output.ts";
import { progressInBytes } from "../shared/progress.ts";
import { projectFlags } from "../shared/selection.ts";
import { erase } from "./operation.ts";
import { erasePreview, eraseView } from "./view.ts";

/** The secret comes from stdin, since an argument would stay in the shell's history. */
function readSecret(): Promise<string> {
  if (!process.stdin.isTTY) return text(process.stdin);
  const prompt = Prompt.run(Prompt.Password({ message: "Secret to erase" }));
  return prompt.pipe(Effect.map(Redacted.value), Effect.provide(NodeServices.layer), Effect.runPromise);
}

export const command = defineCommand({
  name: "erase",
  description: "Remove payloads from the log for good; the chain still verifies",
  examples: {
    "hindcast erase 412": "One call and its result",
    "hindcast erase --older-than 90d --dry-run": "See what would go",
    "hindcast erase --secret < leaked.txt": "Every event that holds a secret",
  },
  flags: {
    seqs: seqArgument.pipe(
      Argument.withDescription("Events to erase, with their results"),
      Argument.variadic(),
    ),
    olderThan: textFlag("older-than", "AGE", "Erase what is older than an age (90d) or a date"),
    secret: switchFlag("secret", "Erase the secrets on stdin, one a line, in every project"),
    dryRun: switchFlag("dry-run", "Only say what would be erased"),
    yes: switchFlag("yes", "Do not ask first"),
    ...projectFlags,
    json,
  },
  async run({ yes, ...flags }, workspace) {
    const options = { ...flags, secret: flags.secret ? await readSecret() : undefined };
    if (!yes && !flags.dryRun && hasKeyboard()) {
      const preview = await erase(
        { ...options, dryRun: true, onProgress: progressInBytes("Searching") },
        workspace,
      );
      if (preview.erased > 0) {
        print(`${erasePreview(preview)}\n`);
        if (!(await confirm("This cannot be undone. Erase them?"))) return print("Nothing was erased.");
      }
      // An age would have moved on while the person was deciding.
      options.olderThan = preview.before;
    }
    const onProgress = progressInBytes(flags.dryRun ? "Searching" : "Erasing");
    show(await erase({ ...options, onProgress }, workspace), flags, eraseView);
  },
});
