// A rollout has no error flag: how a call ended is in the text that the model was given.

import { asNumber, asObject, asText, parseJson, type Json } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { exitedWith, textOf } from "../shared/values.ts";

/** What one output says of a command. With neither `ending` nor `process`, nothing. */
export interface Status {
  readonly ending?: Ending;
  /** The command goes on, and later polls name it by this. */
  readonly process?: string;
}

export interface CallOutput extends Status {
  /** Without Codex's own header. */
  readonly text: string;
}

const BODY = "\nOutput:";
const HEADER_START = /^(?:Chunk ID|Command|Exit code|Wall time|Script \w+|Process \w+)\b/;
const EXIT = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const RUNNING = /^(?:Process running with session|Script running with cell) ID (\S+)$/m;
const REJECTED =
  /^(?:[\w ]+ )?rejected by user|Rejected\(\\?"[\w ]*rejected by user|^user (?:rejected|cancelled) MCP/;
const DENIED = /^[\w ]+ blocked by PreToolUse hook|^patch rejected: |Rejected\(|^approval policy is /;
const FAILED =
  /^(?:aborted\b|[\w/]+ (?:\w+ )?failed\b|failed (?:to|in) |unsupported (?:custom tool )?call|execution error|Script (?:failed|terminated))/;
const PRINTED_STATUS = /"wall_time_seconds": ?[\d.e-]+,\s*"(exit_code|session_id)": ?(-?\d+)/g;

export function readOutput(output: Json | undefined): CallOutput {
  const whole = textOf(asObject(output).content ?? output);
  if (whole.startsWith('{"output":')) {
    const { output: text, metadata } = asObject(parseJson(whole));
    const exitCode = asNumber(asObject(metadata).exit_code);
    if (exitCode !== undefined) return { text: asText(text) ?? "", ending: exitedWith(exitCode) };
  }
  if (!HEADER_START.test(whole) || whole.startsWith("Command blocked"))
    return { text: whole, ending: endingOfError(whole) };
  // The header may quote the command, which may hold anything.
  const bodyAt = whole.indexOf(BODY, whole.indexOf("Wall time"));
  const header = bodyAt === -1 ? whole : whole.slice(0, bodyAt);
  const text = bodyAt === -1 ? "" : whole.slice(bodyAt + BODY.length).replace(/^\n+/, "");
  const exitCode = EXIT.exec(header)?.[1];
  if (exitCode !== undefined) return { text, ending: exitedWith(Number(exitCode)) };
  const ending = endingOfError(header);
  const cause = ending && endingOfError(text.split("Script error:\n").at(-1) ?? "");
  return { text, ending: cause ?? ending, process: RUNNING.exec(header)?.[1] };
}

function endingOfError(text: string): Ending | undefined {
  const hasFailed = FAILED.test(text);
  // Only an error's own text is searched: an ordinary output may quote these words.
  const searched = hasFailed ? text : text.slice(0, 40);
  if (REJECTED.test(searched)) return { outcome: "rejected" };
  if (DENIED.test(searched)) return { outcome: "denied" };
  return hasFailed ? { outcome: "failed" } : undefined;
}

/** The statuses of the commands whose whole results a script printed, in order. */
export function printedStatuses(text: string): Status[] {
  return [...text.matchAll(PRINTED_STATUS)].map(([, key, value]) =>
    key === "exit_code" ? { ending: exitedWith(Number(value)) } : { process: value },
  );
}
