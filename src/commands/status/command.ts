import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { status } from "./operation.ts";
import { statusLine, statusView } from "./view.ts";
import { failCheck, json, show, switchFlag } from "../shared/output.ts";

const flags = {
  agent: Argument.String("agent").pipe(
    Argument.withDescription("Only this agent"),
    Argument.withDefault(undefined),
  ),
  line: switchFlag("line", "One line, for an agent's status line; it runs no hook"),
  json,
};

export const command = Command.make("status", flags, ({ agent, line, json: asJson }) =>
  Effect.gen(function* () {
    const result = yield* status({ agent, probe: !line });
    yield* show(result, asJson, line ? statusLine : statusView);
    // An agent hides a status line whose command fails.
    if (!result.ok && !line) yield* failCheck;
  }),
).pipe(
  Command.withDescription("Show which agents are wired, and prove that their hooks run"),
  Command.withExamples([
    { command: "hindcast status", description: "Every agent on this machine" },
    { command: "hindcast status claude --line", description: "For Claude Code's status line" },
  ]),
);
