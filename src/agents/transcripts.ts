import type { Environment } from "../event/vocabulary.ts";
import type { Reading } from "./agent.ts";

/** One thing that happened, as a transcript tells it. */
export interface Entry extends Reading {
  /** The main session, also on a subagent's entries. */
  readonly session: string;
  /** Milliseconds since 1970. Import keeps a file's order where its times go backwards or are missing. */
  readonly time: number | undefined;
  /** The agent's own id for a prompt or a response, by which a fork's copy of it is known. */
  readonly recordId?: string;
  /** The reader made `callId` up, so the hook knew this call by another id. */
  readonly isIdUnknownToHooks?: boolean;
  /** A fork's copy of what happened in another session. */
  readonly isCopy?: boolean;
  readonly branch?: string;
  readonly remote?: string;
  /** On a call: whether the agent was asking for permission, under the name that its hooks give the mode. */
  readonly permissionMode?: string;
}

/** What a reader passed over. It adds to these as it goes. */
export interface Skipped {
  /** Lines that are not JSON. */
  badLines: number;
  unknownRecords: number;
  /** The last line is half-written. It is not among `badLines`, since the agent may still be writing it. */
  isCut?: boolean;
}

export function noneSkipped(): Skipped {
  return { badLines: 0, unknownRecords: 0 };
}

export interface Transcripts {
  /** Absolute globs for the files in which the agent keeps its history. */
  locations(env: Environment, home: string): string[];
  /** `head` is the start of the file. Its first line may be cut short or of another kind, so look at them all. */
  recognises(file: string, head: string): boolean;
  /** Whether this is one of the agent's other files, which look like transcripts and hold no history. */
  isCompanion?(file: string): boolean;
  /** Streams the file. A result comes after its call; a call's entry has `cwd` wherever it is known. */
  read(file: string, skipped: Skipped): Iterable<Entry>;
}
