import type { Event } from "../../event/event.schema.ts";
import { printable } from "../../base/printable.ts";

/** An event with the tool that its payload names. */
export type CsvEvent = Event & { readonly project: string; readonly tool: string | undefined };

const COLUMNS: Record<string, (event: CsvEvent) => string | number | undefined> = {
  project: (event) => event.project,
  seq: (event) => event.seq,
  time: (event) => new Date(event.time).toISOString(),
  kind: (event) => event.kind,
  source: (event) => event.source,
  mode: (event) => event.mode,
  agent: (event) => event.agent,
  session: (event) => event.session,
  subagent: (event) => event.subagent,
  call_id: (event) => event.callId,
  about: (event) => event.about,
  tool: (event) => event.tool,
  outcome: (event) => event.outcome,
  answer: (event) => event.given?.answer,
  fired: (event) => event.given?.fired.join(" "),
  cwd: (event) => event.facts.cwd,
  payload: (event) => (event.payload ? JSON.stringify(event.payload) : undefined),
};

/** Where a spreadsheet would start a formula: at the start of a cell, or after `;` where that separates cells. */
const FORMULA_START = /^(?=\s*[=+@-])|(?<=;)(?="?[=+@-])/g;

function cell(value: string | number | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${printable(value).replace(FORMULA_START, "'").replaceAll('"', '""')}"`;
}

export const CSV_HEADER = Object.keys(COLUMNS).join();

export function csvRow(event: CsvEvent): string {
  return Object.values(COLUMNS)
    .map((column) => cell(column(event)))
    .join();
}
