import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { importHistory } from "./operation.ts";
import { importView, progressBar } from "./view.ts";
import { json, optionalFlag, show } from "../shared/output.ts";

const flags = {
  paths: Argument.String("path").pipe(
    Argument.withDescription("Files, folders or globs; with none, the agents' own folders"),
    Argument.variadic(),
  ),
  into: optionalFlag(
    Flag.String("into").pipe(Flag.withMetavar("DIR")),
    "Put every session in this folder's project",
  ),
  json,
};

function showProgress(bytesDone: number, bytes: number): void {
  if (process.stderr.isTTY) process.stderr.write(progressBar(bytesDone, bytes));
}

export const command = Command.make("import", flags, ({ paths, into, json }) =>
  importHistory({ paths, into, onProgress: showProgress }).pipe(
    Effect.flatMap((result) => show(result, json, () => importView(result, paths))),
  ),
).pipe(
  Command.withDescription("Add agents' past sessions to the log, each to its project"),
  Command.withExamples([
    { command: "hindcast import", description: "All that the agents on this machine have kept" },
    {
      command: "hindcast import ~/Downloads/sessions --into .",
      description: "A colleague's sessions of this project",
    },
  ]),
);
