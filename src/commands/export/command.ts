import { once } from "node:events";
import type { Writable } from "node:stream";
import { createGzip } from "node:zlib";
import * as Flag from "effect/cli/Flag";
import { InputError } from "../../base/errors.ts";
import { printableJson } from "../../base/printable.ts";
import type { Workspace } from "../../home/workspace.ts";
import { contentsOf } from "../../step/reading.ts";
import { progressBar } from "../../view/progress.ts";
import { defineCommand } from "../shared/command.ts";
import { choiceFlag, countFlag, switchFlag, textFlag } from "../shared/flags.ts";
import { onEveryRecord } from "../shared/follow.ts";
import { actionableMessage } from "../shared/operation.ts";
import { printProblem, show } from "../shared/output.ts";
import { storedSelectionFlags } from "../shared/selection.ts";
import { CSV_HEADER, csvRow } from "./csv.ts";
import {
  newEvents,
  warnOfLeanRules,
  type Cursors,
  type ExportedEvent,
  type ExportOptions,
} from "./operation.ts";
import { sendTraces, type TraceOptions } from "./otlp/operation.ts";
import { tracesView } from "./otlp/view.ts";

const CHUNK_LENGTH = 64 * 1024;
const RETRY_MS = 30_000;

type Format = Readonly<Record<"csv" | "gzip" | "follow", boolean>>;

function progressIn(verb: string, unit: string): (done: number, total: number) => void {
  return (done, total) => process.stderr.write(progressBar(verb, done, total, unit));
}

function lineOf(event: ExportedEvent, asCsv: boolean): string {
  return asCsv ? `${csvRow({ ...event, tool: contentsOf(event).tool })}\r\n` : `${printableJson(event)}\n`;
}

async function writeInChunks(
  events: Iterable<ExportedEvent>,
  asCsv: boolean,
  output: Writable,
): Promise<void> {
  let chunk = "";
  try {
    for (const event of events) {
      chunk += lineOf(event, asCsv);
      if (chunk.length < CHUNK_LENGTH) continue;
      const hasRoom = output.write(chunk);
      chunk = "";
      if (!hasRoom) await once(output, "drain");
    }
  } finally {
    // From a damaged log, all that could be read still goes out.
    output.write(chunk);
  }
}

async function printEvents(
  options: ExportOptions,
  { csv, gzip, follow }: Format,
  workspace: Workspace,
): Promise<void> {
  if (gzip && follow)
    throw new InputError("--follow never ends, and a gzip file must: leave one of them out.");
  if (gzip && process.stdout.isTTY)
    throw new InputError("--gzip writes binary data; send it to a file: > mine.jsonl.gz");
  const cursors: Cursors = new Map();
  const showsProgress = process.stderr.isTTY && !process.stdout.isTTY;
  const onProgress = showsProgress ? progressIn("Exporting", "events") : undefined;
  const events = newEvents({ ...options, onProgress }, workspace, cursors);
  if (options.lean) await warnOfLeanRules(options, workspace);
  const packer = gzip ? createGzip() : undefined;
  packer?.pipe(process.stdout);
  const output = packer ?? process.stdout;
  try {
    if (csv) output.write(`${CSV_HEADER}\r\n`);
    await writeInChunks(events, csv, output);
  } finally {
    if (packer) await once(packer.end(), "end");
  }
  if (follow)
    await onEveryRecord(options, workspace, () =>
      writeInChunks(newEvents(options, workspace, cursors), csv, output),
    );
}

async function send(
  options: TraceOptions,
  flags: { json: boolean; follow: boolean },
  workspace: Workspace,
): Promise<void> {
  (await import("./otlp/exporter.ts")).onExporterWarning(workspace.warn);
  const onProgress = process.stderr.isTTY ? progressIn("Sending", "sessions") : undefined;
  show(await sendTraces({ ...options, onProgress }, workspace), flags, tracesView);
  if (!flags.follow) return;
  const sendNews = (): Promise<unknown> =>
    sendTraces({ ...options, after: undefined }, workspace).catch((error) =>
      printProblem(actionableMessage(error)),
    );
  await onEveryRecord(options, workspace, sendNews, RETRY_MS);
}

export const command = defineCommand({
  name: "export",
  description: "Print every event as JSON Lines or CSV, or send sessions as OpenTelemetry traces",
  examples: {
    "hindcast export > mine.jsonl": "A file that `replay --from` takes",
    "hindcast export --lean --gzip > mine.jsonl.gz": "The same, fit to share with colleagues",
    "hindcast export --after 5120 --follow": "What came after that event, and what comes next",
    "hindcast export --otlp http://localhost:4318": "Send what that receiver has not had yet",
  },
  flags: {
    lean: switchFlag("lean", "Only what rules judge: no prompt, output or file content"),
    format: choiceFlag("format", ["jsonl", "csv"], "JSON Lines (the default) or CSV"),
    csv: switchFlag("csv", "The same as --format csv"),
    json: switchFlag("json", "The same as --format jsonl; with --otlp, the summary as JSON"),
    gzip: switchFlag("gzip", "Compress the output"),
    after: countFlag("after", "Only the events after this seq"),
    follow: switchFlag("follow", "Go on with new events as they are recorded").pipe(Flag.withAlias("f")),
    otlp: textFlag(
      "otlp",
      "URL",
      "Send traces to this OTLP/HTTP receiver; `env` takes it from OTEL_* variables",
    ),
    full: switchFlag("full", "With --otlp: also send prompts, outputs and whole inputs"),
    ...storedSelectionFlags,
  },
  async run({ format, csv: saysCsv, json, gzip, follow, otlp, full, lean, ...options }, workspace) {
    const csv = saysCsv || format === "csv";
    if (lean && full) throw new InputError("--lean and --full contradict each other.");
    if (otlp === undefined) return printEvents({ ...options, lean }, { csv, gzip, follow }, workspace);
    if (csv || gzip)
      throw new InputError("--otlp prints no events, so it goes with neither --csv nor --gzip.");
    return send({ ...options, otlp, full }, { json, follow }, workspace);
  },
});
