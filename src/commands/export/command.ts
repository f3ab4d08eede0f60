import { once } from "node:events";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { printableJson } from "../../base/printable.ts";
import { exportEvents, type ExportedEvent } from "./operation.ts";
import { attempt } from "../shared/operation.ts";
import { contentsOf } from "../../step/reading.ts";
import { CSV_HEADER, csvRow } from "./csv.ts";
import { switchFlag } from "../shared/output.ts";
import { selectionFlags } from "../shared/selection.ts";

const CHUNK_LENGTH = 64 * 1024;

function* linesOf(events: Iterable<ExportedEvent>, asCsv: boolean): Generator<string, undefined> {
  if (asCsv) yield `${CSV_HEADER}\r\n`;
  for (const event of events) {
    yield asCsv ? `${csvRow({ ...event, tool: contentsOf(event).tool })}\r\n` : `${printableJson(event)}\n`;
  }
}

async function print(lines: Iterable<string>): Promise<void> {
  let chunk = "";
  try {
    for (const line of lines) {
      chunk += line;
      if (chunk.length < CHUNK_LENGTH) continue;
      const hasRoom = process.stdout.write(chunk);
      chunk = "";
      if (!hasRoom) await once(process.stdout, "drain");
    }
  } finally {
    // From a damaged log, all that could be read still goes out.
    process.stdout.write(chunk);
  }
}

const { since, agent, session, project, allProjects } = selectionFlags;

export const command = Command.make(
  "export",
  {
    format: Flag.Literals("format", ["jsonl", "csv"]).pipe(
      Flag.withDescription("JSON Lines (the default) or CSV"),
      Flag.withDefault("jsonl"),
    ),
    csv: switchFlag("csv", "The same as --format csv"),
    json: switchFlag("json", "The same as --format jsonl"),
    since,
    agent,
    session,
    project,
    allProjects,
  },
  Effect.fnUntraced(function* (flags) {
    const events = yield* exportEvents(flags);
    yield* attempt(() => print(linesOf(events, flags.csv || flags.format === "csv")));
  }),
).pipe(
  Command.withDescription("Print every event with its readable payload, as JSON Lines or CSV"),
  Command.withExamples([
    { command: "hindcast export > mine.jsonl", description: "A file that `replay --from` takes" },
  ]),
);
