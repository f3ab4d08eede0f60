import { once } from "node:events";
import { printableJson } from "../../base/printable.ts";
import { contentsOf } from "../../step/reading.ts";
import { defineCommand } from "../shared/command.ts";
import { choiceFlag, switchFlag } from "../shared/flags.ts";
import { storedSelectionFlags } from "../shared/selection.ts";
import { CSV_HEADER, csvRow } from "./csv.ts";
import { exportEvents, type ExportedEvent } from "./operation.ts";

const CHUNK_LENGTH = 64 * 1024;

function* linesOf(events: Iterable<ExportedEvent>, asCsv: boolean): Generator<string, undefined> {
  if (asCsv) yield `${CSV_HEADER}\r\n`;
  for (const event of events) {
    yield asCsv ? `${csvRow({ ...event, tool: contentsOf(event).tool })}\r\n` : `${printableJson(event)}\n`;
  }
}

async function printInChunks(lines: Iterable<string>): Promise<void> {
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

export const command = defineCommand({
  name: "export",
  description: "Print every event with its readable payload, as JSON Lines or CSV",
  examples: {
    "hindcast export > mine.jsonl": "A file that `replay --from` takes",
  },
  flags: {
    format: choiceFlag("format", ["jsonl", "csv"], "JSON Lines (the default) or CSV"),
    csv: switchFlag("csv", "The same as --format csv"),
    json: switchFlag("json", "The same as --format jsonl"),
    ...storedSelectionFlags,
  },
  async run(flags, workspace) {
    await printInChunks(linesOf(await exportEvents(flags, workspace), flags.csv || flags.format === "csv"));
  },
});
