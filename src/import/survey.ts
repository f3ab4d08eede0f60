// A look at the start of each file, before any is read whole: whose it is, and when and where it began.
import { readHead } from "../agents/shared/lines.ts";
import { lineageOf } from "../agents/shared/entries.ts";
import { noneSkipped, type Entry } from "../agents/transcripts.ts";
import { entryOf } from "../base/collections.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { count } from "../base/wording.ts";
import type { AgentFormat, SourceFile } from "./files.ts";
import { isUniqueId } from "../event/record-id.ts";

/** Where a session began. */
export interface SessionStart extends Pick<Entry, "session" | "subagent" | "cwd" | "remote" | "branch"> {
  readonly agent: string;
  readonly file: string;
  readonly time: number;
  /** When its file was last written. */
  readonly modified: number;
  /** A fork begins with the same call as the session that it copies. */
  readonly firstCall?: FirstCall | undefined;
}

export type FirstCall = Pick<Entry, "callId" | "time" | "isCopy">;

export interface Transcript extends AgentFormat {
  readonly file: SourceFile;
  /** Undefined if nothing happened in it. */
  readonly start: SessionStart | undefined;
}

export interface FileProblem {
  readonly file: string;
  readonly message: string;
}

export interface Survey {
  readonly transcripts: Transcript[];
  readonly exports: SourceFile[];
  /** Files that are blank, and JSON files in a folder that are no transcripts. */
  readonly passedOver: string[];
  readonly problems: FileProblem[];
}

/** How much of a file is looked at, in turn, until it is recognised. Its first records may be very long. */
const HEAD_SIZES = [8 << 10, 256 << 10, 64 << 20];
const SAME_CALL_MS = 60_000;
const LATEST_TIME = Date.UTC(10_000, 0);
const ENTRIES_LOOKED_AT = 20;

export function problemWith(file: SourceFile, error: unknown): FileProblem {
  return { file: file.path, message: messageOf(error) };
}

/** The entry's time, if it is a plausible date. */
export function timeIn({ time }: Entry): number | undefined {
  return time !== undefined && time > 0 && time < LATEST_TIME ? Math.round(time) : undefined;
}

export function startOf(agent: string, file: SourceFile, entry: Entry): SessionStart {
  const { session, subagent, cwd, remote, branch } = entry;
  const time = timeIn(entry) ?? Math.round(file.modified);
  return { agent, file: file.path, session, subagent, cwd, remote, branch, time, modified: file.modified };
}

function findStart(file: SourceFile, { agent, transcripts }: AgentFormat): SessionStart | undefined {
  const opening: Entry[] = [];
  let placed: Entry | undefined;
  let firstCall: FirstCall | undefined;
  for (const entry of transcripts.read(file.path, noneSkipped())) {
    if (entry.session !== (opening[0] ?? entry).session || opening.push(entry) > ENTRIES_LOOKED_AT) break;
    if (entry.cwd !== undefined) placed ??= entry;
    if (entry.kind === "call") firstCall ??= { callId: entry.callId, time: entry.time, isCopy: entry.isCopy };
    if (placed && firstCall) break;
  }
  const [first] = opening;
  if (!first) return undefined;
  return {
    ...startOf(agent.key, file, { ...(placed ?? first), time: first.time ?? placed?.time }),
    firstCall,
  };
}

/** Whether this is the start of an export in JSON Lines. */
function isExport(head: string): boolean {
  const [line = ""] = head.trimStart().split("\n", 1);
  if (/^\{\s*"project"\s*:\s*".{0,400}"seq"\s*:\s*\d/.test(line)) return true;
  // A tool such as jq may have put the keys in another order.
  return /"hash"\s*:\s*"[\da-f]{64}"/.test(line) && /"facts"\s*:|^\{\s*"hash"/.test(line);
}

function whyNotRecognised(file: SourceFile, head: string): string {
  if (/\.(?:bz2|xz|zip)$/i.test(file.path)) return "It is compressed; unpack it first.";
  if (head.includes('{\0"\0')) return "It is saved as UTF-16; save it as UTF-8.";
  return "Its format is not recognised as any agent's transcript.";
}

function surveyFile(file: SourceFile, formats: readonly AgentFormat[], survey: Survey): void {
  let head = "";
  const isCompanion = formats.some(({ transcripts }) => transcripts.isCompanion?.(file.path));
  for (const size of isCompanion ? [] : HEAD_SIZES.slice(0, file.mayBeCompanion ? -1 : undefined)) {
    head = readHead(file.path, size);
    if (isExport(head)) return void survey.exports.push(file);
    const format = formats.find(({ transcripts }) => transcripts.recognises(file.path, head));
    if (format) return void survey.transcripts.push({ ...format, file, start: findStart(file, format) });
    if (Buffer.byteLength(head) < size) break;
  }
  if (file.mayBeCompanion || head.trim() === "") survey.passedOver.push(file.path);
  else survey.problems.push(problemWith(file, whyNotRecognised(file, head)));
}

export function surveyFiles(files: readonly SourceFile[], formats: readonly AgentFormat[]): Survey {
  const survey: Survey = { transcripts: [], exports: [], passedOver: [], problems: [] };
  for (const file of files) {
    try {
      surveyFile(file, formats, survey);
    } catch (error) {
      survey.problems.push(problemWith(file, error));
    }
  }
  return survey;
}

/** The sessions that the files belong to. */
export class Sessions {
  readonly #parents = new Map<string, string>();
  readonly #byFirstCall = new Map<string, SessionStart>();
  readonly #starts = new Map<string, SessionStart>();

  constructor(transcripts: readonly Transcript[]) {
    const starts = transcripts.flatMap(({ start }) => start ?? []);
    const sessions = new Set(starts.map(({ session }) => session));
    for (const { session, subagent } of starts) {
      if (subagent !== undefined && sessions.has(subagent)) this.#parents.set(subagent, session);
    }
    starts.sort((a, b) => isSubagent(a) - isSubagent(b) || a.time - b.time || a.modified - b.modified);
    for (const start of starts) this.originalOf(this.startOf(start));
  }

  get starts(): SessionStart[] {
    return [...this.#starts.values()];
  }

  /** The start of the whole session, given that of one of its files. A subagent may have subagents. */
  startOf(part: SessionStart): SessionStart {
    const { session } = lineageOf(part.session, this.#parents);
    return entryOf(this.#starts, `${part.agent}:${session}`, () => ({ ...part, session }));
  }

  /** The oldest of these sessions that this one is a fork of, or else itself. */
  originalOf(start: SessionStart): SessionStart {
    const id = start.firstCall?.callId;
    const oldest = id === undefined ? start : entryOf(this.#byFirstCall, `${start.agent} ${id}`, () => start);
    return isCopyOf(start.firstCall, oldest.firstCall?.time) ? oldest : start;
  }

  /** Older sessions first, so that a call belongs to the session that made it and not to a fork of it. */
  readonly order = (a: Transcript, b: Transcript): number => {
    if (!a.start || !b.start) return Number(!a.start) - Number(!b.start);
    const [first, second] = [this.startOf(a.start), this.startOf(b.start)];
    return (
      first.time - second.time ||
      isSubagent(a.start) - isSubagent(b.start) ||
      a.start.time - b.start.time ||
      a.file.modified - b.file.modified
    );
  };
}

/** Whether a call is a copy of one with the same id, which was made at `time`. A hook's clock differs a little. */
export function isCopyOf(call: FirstCall | undefined, time: number | undefined): boolean {
  if (!isUniqueId(call?.callId)) return false;
  return call?.isCopy === true || Math.abs((call?.time ?? NaN) - (time ?? NaN)) < SAME_CALL_MS;
}

function isSubagent(start: SessionStart): number {
  return Number(start.subagent !== undefined);
}

/** The error to give when no file was read. Undefined if there simply is no history. */
export function nothingReadable(
  paths: readonly string[],
  files: readonly SourceFile[],
  [problem, ...others]: readonly FileProblem[],
): InputError | undefined {
  if (problem) {
    const more =
      others.length === 0 ? "" : ` ${count(others.length, "other file")} could not be read either.`;
    return new InputError(`${problem.file}: ${problem.message}${more}`);
  }
  const unread = files.filter((file) => file.mayBeCompanion).length;
  if (unread === 0 || paths.length === 0) return undefined;
  return new InputError(`The format of ${count(unread, "file")} in ${paths.join(", ")} is not recognised.`);
}
