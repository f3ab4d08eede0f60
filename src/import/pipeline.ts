// Reads transcripts into the stores of their projects, whether those are on disk or in memory.
import type { Entry, Skipped } from "../agents/transcripts.ts";
import { storableName } from "../log/rows.ts";
import type { Preparer } from "../prepare/prepare.ts";
import type { Store } from "../store/store.ts";
import { appendTo } from "../base/collections.ts";
import { Places } from "./places.ts";
import { SessionImport, type Found } from "./session.ts";
import { problemWith, startOf, type Sessions, type Problem, type Start, type Transcript } from "./survey.ts";
import { Writer } from "./writer.ts";

export interface Destination {
  /** Names the session's project. */
  projectOf(start: Start): string;
  open(project: string): Store;
  /** All that was read for the project is in its store. It may be opened again. */
  close(project: string, store: Store): void;
}

export interface FileReading {
  readonly transcript: Transcript;
  readonly found: Map<string, Found>;
  readonly skipped: Skipped;
  problem?: Problem;
}

export interface PipelineOptions {
  readonly sessions: Sessions;
  readonly destination: Destination;
  readonly preparer: Preparer;
  readonly userHome: string;
  /** Told of each file once its calls are in the log, and so have their `seq`. */
  readonly onStored: (reading: FileReading) => void;
  readonly onProgress?: ((bytesDone: number) => void) | undefined;
}

export class Pipeline {
  readonly #options: PipelineOptions;
  readonly #writers = new Map<string, Writer>();
  #unstored: FileReading[] = [];

  constructor(options: PipelineOptions) {
    this.#options = options;
  }

  run(transcripts: readonly Transcript[]): void {
    let bytesDone = 0;
    try {
      for (const [project, files] of this.#byProject(transcripts)) {
        for (const transcript of files) {
          this.#unstored.push(this.#read(transcript));
          this.#closeAllBut(project);
          this.#options.onProgress?.((bytesDone += transcript.file.bytes));
        }
      }
      this.#closeAllBut(undefined);
    } finally {
      for (const { store } of this.#writers.values()) store.close();
    }
  }

  /** One project at a time keeps few logs open. */
  #byProject(transcripts: readonly Transcript[]): Map<string, Transcript[]> {
    const { sessions, destination } = this.#options;
    const projects = new Map<string, Transcript[]>();
    for (const transcript of transcripts.toSorted(sessions.order)) {
      const { start } = transcript;
      appendTo(projects, start ? destination.projectOf(sessions.startOf(start)) : "", transcript);
    }
    return projects;
  }

  #closeAllBut(kept: string | undefined): void {
    for (const [project, writer] of this.#writers) {
      if (project === kept) continue;
      writer.finish();
      this.#writers.delete(project);
      this.#options.destination.close(project, writer.store);
    }
    const readings = this.#unstored;
    this.#unstored = [];
    for (const reading of readings) {
      if (isStored(reading)) this.#options.onStored(reading);
      else this.#unstored.push(reading);
    }
  }

  #read(transcript: Transcript): FileReading {
    const skipped = { badLines: 0, unknownRecords: 0 };
    const reading: FileReading = { transcript, found: new Map(), skipped };
    const sessions = new Map<string, SessionImport>();
    for (const entry of entriesOf(reading)) {
      const session = sessions.get(entry.session) ?? this.#beginSession(reading, entry, sessions.size === 0);
      sessions.set(entry.session, session);
      try {
        session.add(entry);
      } catch (error) {
        // Nested past any use. The rest of the file is still good.
        if (!(error instanceof RangeError)) throw error;
        skipped.badLines += 1;
      }
    }
    return reading;
  }

  #beginSession({ transcript, found }: FileReading, entry: Entry, isFirst: boolean): SessionImport {
    const { sessions, destination, preparer, userHome } = this.#options;
    const { agent, file } = transcript;
    const start = sessions.startOf((isFirst && transcript.start) || startOf(agent.key, file, entry));
    const project = destination.projectOf(start);
    const writer = this.#writers.get(project) ?? new Writer(destination.open(project));
    this.#writers.set(project, writer);
    const inProject = found.get(project) ?? { calls: [], rejected: [], added: 0 };
    found.set(project, inProject);
    const places = new Places(start.cwd, file.path, userHome);
    return new SessionImport({ agent, start, places, preparer, writer, found: inProject });
  }
}

function isStored({ found }: FileReading): boolean {
  return [...found.values()].every(({ calls, rejected }) =>
    [...calls, ...rejected].every(({ seq }) => seq !== undefined),
  );
}

function withStorableIds(entry: Entry): Entry {
  const callId = entry.callId && storableName(entry.callId);
  const subagent = entry.subagent && storableName(entry.subagent);
  return callId === entry.callId && subagent === entry.subagent ? entry : { ...entry, callId, subagent };
}

/** A file that cannot be read to its end is a problem of that file alone. What came before is kept. */
function* entriesOf(reading: FileReading): Iterable<Entry> {
  const { transcripts, file } = reading.transcript;
  try {
    for (const entry of transcripts.read(file.path, reading.skipped)) yield withStorableIds(entry);
  } catch (error) {
    reading.problem = problemWith(file, error);
  }
}
