// A look at the start of each file, before any is read whole: whose it is, and when and where it began.
import { readHead } from "../agents/shared/lines.ts";
import { lineageOf } from "../agents/shared/entries.ts";
import { noneSkipped, type Entry } from "../agents/transcripts.ts";
import { entryOf } from "../base/collections.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { count } from "../base/wording.ts";
import { isExport } from "../store/exported.ts";
import type { AgentFormat, SourceFile } from "./files.ts";

/** Where a session began. */
export interface SessionStart extends Pick<Entry, "session" | "subagent" | "cwd" | "remote" | "branch"> {
  readonly agent: string;
  readonly file: string;
  readonly time: number;
}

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
  readonly problems: FileProblem[];
}

const HEAD_BYTES = 256 * 1024;
/** How much is read of a file whose first records are so long that none is whole within the usual head. */
const LONG_HEAD_BYTES = 64 * 1024 * 1024;
const LATEST_TIME = Date.UTC(10_000, 0);
const ENTRIES_TO_FIND_FOLDER = 20;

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
  return { agent, file: file.path, session, subagent, cwd, remote, branch, time };
}

function findStart(file: SourceFile, { agent, transcripts }: AgentFormat): SessionStart | undefined {
  let first: Entry | undefined;
  let seen = 0;
  for (const entry of transcripts.read(file.path, noneSkipped())) {
    first ??= entry;
    if (entry.session !== first.session || ++seen > ENTRIES_TO_FIND_FOLDER) break;
    if (entry.cwd !== undefined)
      return startOf(agent.key, file, { ...entry, time: first.time ?? entry.time });
  }
  return first && startOf(agent.key, file, first);
}

function whyNotRecognised(file: SourceFile, head: string): string {
  if (/\.(?:gz|zst|xz|zip)$/i.test(file.path)) return "It is compressed; unpack it first.";
  if (head.includes('{\0"\0')) return "It is saved as UTF-16; save it as UTF-8.";
  return "Its format is not recognised as any agent's transcript.";
}

function surveyFile(file: SourceFile, formats: readonly AgentFormat[], survey: Survey): void {
  const recognise = (text: string): AgentFormat | undefined =>
    formats.find(({ transcripts }) => transcripts.recognises(file.path, text));
  const head = readHead(file.path, HEAD_BYTES);
  if (isExport(head)) return void survey.exports.push(file);
  const mayHideRecords = file.bytes > HEAD_BYTES && !file.mayBeCompanion;
  const format =
    recognise(head) ?? (mayHideRecords ? recognise(readHead(file.path, LONG_HEAD_BYTES)) : undefined);
  if (format) survey.transcripts.push({ ...format, file, start: findStart(file, format) });
  else if (!file.mayBeCompanion && head.trim() !== "")
    survey.problems.push(problemWith(file, whyNotRecognised(file, head)));
}

export function surveyFiles(files: readonly SourceFile[], formats: readonly AgentFormat[]): Survey {
  const survey: Survey = { transcripts: [], exports: [], problems: [] };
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
  readonly #starts = new Map<string, SessionStart>();

  constructor(transcripts: readonly Transcript[]) {
    const starts = transcripts.flatMap(({ start }) => start ?? []);
    const sessions = new Set(starts.map(({ session }) => session));
    for (const { session, subagent } of starts) {
      if (subagent !== undefined && sessions.has(subagent)) this.#parents.set(subagent, session);
    }
    starts.sort((a, b) => isSubagent(a) - isSubagent(b) || a.time - b.time);
    for (const start of starts) this.startOf(start);
  }

  get starts(): SessionStart[] {
    return [...this.#starts.values()];
  }

  /** The start of the whole session, given that of one of its files. A subagent may have subagents. */
  startOf(part: SessionStart): SessionStart {
    const { session } = lineageOf(part.session, this.#parents);
    return entryOf(this.#starts, `${part.agent}:${session}`, () => ({ ...part, session }));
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
