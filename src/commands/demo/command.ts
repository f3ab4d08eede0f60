import path from "node:path";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { CORPUS, demo } from "./operation.ts";
import { CurrentWorkspace } from "../shared/operation.ts";
import { demoView } from "./view.ts";
import { fileFlag } from "../shared/flags.ts";
import { json, show, switchFlag } from "../shared/output.ts";
import { writePage } from "../report/html-flag.ts";

const config = {
  keep: switchFlag("keep", "Leave the demo's project and home on disk, to try other commands on"),
  html: fileFlag("html", "Also write the demo's report as one self-contained page"),
  json,
};

export const command = Command.make(
  "demo",
  config,
  Effect.fnUntraced(function* ({ keep, html, json: asJson }) {
    const { cwd } = yield* CurrentWorkspace;
    // A page about a home that is gone must not offer commands for it, so it is drawn from the transcripts.
    const atEnd = writePage(html && path.resolve(cwd, html), keep ? {} : { from: [CORPUS] });
    const result = yield* demo({ keep, atEnd });
    yield* show({ ...result, html }, asJson, demoView);
  }),
).pipe(
  Command.withDescription("Walk from import to a live refusal, on a made-up history"),
  Command.withExamples([
    { command: "hindcast demo", description: "It uses a temporary home, and touches nothing of yours" },
    { command: "hindcast demo --html demo.html", description: "And write the report's page" },
    { command: "hindcast demo --keep", description: "Keep that home to explore" },
  ]),
);
