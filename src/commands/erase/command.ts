import { text } from "node:stream/consumers";
import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Prompt from "effect/cli/Prompt";
import * as Effect from "effect/Effect";
import * as Redacted from "effect/Redacted";
import { erase } from "./operation.ts";
import { eraseView } from "./view.ts";
import { seqArgument } from "../shared/flags.ts";
import { json, optionalFlag, show, switchFlag } from "../shared/output.ts";
import { projectFlag, selectionFlags } from "../shared/selection.ts";

/** Never an argument, which would put the secret in the shell's history. */
const readSecret = Effect.suspend(() =>
  process.stdin.isTTY
    ? Prompt.run(Prompt.Password({ message: "Secret to erase" })).pipe(Effect.map(Redacted.value))
    : Effect.promise(() => text(process.stdin)),
);

export const command = Command.make(
  "erase",
  {
    seqs: seqArgument.pipe(
      Argument.withDescription("Events to erase, with their results"),
      Argument.variadic(),
    ),
    olderThan: optionalFlag(Flag.String("older-than"), "Erase what is older than an age (90d) or a date"),
    secret: switchFlag("secret", "Erase wherever the secret on stdin occurs, in every project"),
    dryRun: switchFlag("dry-run", "Only say what would be erased"),
    project: projectFlag,
    allProjects: selectionFlags.allProjects,
    json,
  },
  Effect.fnUntraced(function* (flags) {
    const secret = flags.secret ? yield* readSecret : undefined;
    yield* show(yield* erase({ ...flags, secret }), flags.json, eraseView);
  }),
).pipe(
  Command.withDescription("Remove payloads from the log for good; the chain still verifies"),
  Command.withExamples([
    { command: "hindcast erase 412", description: "One call and its result" },
    { command: "hindcast erase --older-than 90d --dry-run", description: "See what would go" },
    { command: "hindcast erase --secret < leaked.txt", description: "Every event that holds a secret" },
  ]),
);
