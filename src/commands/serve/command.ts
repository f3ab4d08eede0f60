import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { printableJson } from "../../base/printable.ts";
import { userHomeOf } from "../../home/home.ts";
import { attempt, CurrentWorkspace } from "../shared/operation.ts";
import { HookCaches } from "../../hook/caches.ts";
import { serveLines } from "./lines.ts";
import { deliveryFlags } from "../shared/hook-flags.ts";

export const command = Command.make(
  "serve",
  deliveryFlags,
  Effect.fnUntraced(function* (flags) {
    const { home, cwd, env } = yield* CurrentWorkspace;
    const caller = { ...flags, cwd, userHome: userHomeOf(env) };
    const print = (answer: unknown): void => void process.stdout.write(`${printableJson(answer)}\n`);
    yield* Effect.acquireUseRelease(
      Effect.sync(() => new HookCaches(home)),
      (caches) => attempt(() => serveLines(caches, caller, process.stdin, print)),
      (caches) => Effect.sync(() => caches.close()),
    );
  }),
).pipe(
  Command.withDescription("Record one payload a line from stdin, and answer each with a line of JSON"),
  Command.withExamples([
    { command: "hindcast serve --mode enforce < payloads.jsonl", description: "One process for many calls" },
  ]),
);
