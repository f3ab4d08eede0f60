import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { approve } from "./operation.ts";
import { approvalView } from "./view.ts";
import { seqArgument } from "../shared/flags.ts";
import { json, show } from "../shared/output.ts";
import { projectFlag } from "../shared/selection.ts";

export const command = Command.make(
  "approve",
  { seq: seqArgument, project: projectFlag, json },
  Effect.fnUntraced(function* (flags) {
    yield* show(yield* approve(flags), flags.json, approvalView);
  }),
).pipe(
  Command.withDescription("Let one refused call through when the agent makes it again"),
  Command.withExamples([{ command: "hindcast approve 412", description: "The number is in the refusal" }]),
);
