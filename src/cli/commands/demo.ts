import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { demo } from "../../operations/demo.ts";
import { demoView } from "../../view/demo.ts";
import { json, show, switchFlag } from "../output.ts";

const config = {
  keep: switchFlag("keep", "Leave the demo's project and home on disk, to try other commands on"),
  json,
};

export const command = Command.make("demo", config, (flags) =>
  Effect.flatMap(demo(flags), (result) => show(result, flags.json, demoView)),
).pipe(
  Command.withDescription("Walk from import to a live refusal, on a made-up history"),
  Command.withExamples([
    { command: "hindcast demo", description: "It uses a temporary home, and touches nothing of yours" },
    { command: "hindcast demo --keep", description: "Keep that home to explore" },
  ]),
);
