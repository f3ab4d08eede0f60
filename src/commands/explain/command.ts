import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { explain } from "./operation.ts";
import { explainView } from "./view.ts";
import { rulesFlag, seqArgument } from "../shared/flags.ts";
import { json, show } from "../shared/output.ts";
import { projectFlag } from "../shared/selection.ts";

export const command = Command.make(
  "explain",
  { seq: seqArgument, rules: rulesFlag, project: projectFlag, json },
  (flags) =>
    Effect.flatMap(explain(flags), (result) => show(result, flags.json, () => explainView(result, flags))),
).pipe(
  Command.withDescription("Show one call, its actions, the answer that it got and each rule's reasoning"),
  Command.withExamples([
    { command: "hindcast explain 412", description: "The call that replay or review numbers #412" },
    { command: "hindcast explain 412 --rules next.yaml", description: "What a candidate makes of it" },
  ]),
);
