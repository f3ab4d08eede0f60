import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { verify } from "./operation.ts";
import { verifyView } from "./view.ts";
import { failCheck, json, optionalFlag, show } from "../shared/output.ts";
import { projectFlag, selectionFlags } from "../shared/selection.ts";

export const command = Command.make(
  "verify",
  {
    pin: optionalFlag(
      Flag.String("pin").pipe(Flag.withMetavar("HEAD")),
      "Also check against a head that was kept elsewhere",
    ),
    project: projectFlag,
    allProjects: selectionFlags.allProjects,
    json,
  },
  Effect.fnUntraced(function* (flags) {
    const result = yield* verify(flags);
    yield* show(result, flags.json, verifyView);
    if (!result.ok) yield* failCheck;
  }),
).pipe(
  Command.withDescription("Check the log's hash chain, and derive every live answer again"),
  Command.withExamples([
    { command: "hindcast verify", description: "Prints the head, to be kept elsewhere" },
    { command: "hindcast verify --pin HEAD", description: "Also detects a rewritten or shortened log" },
  ]),
);
