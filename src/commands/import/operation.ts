import * as Schema from "effect/Schema";
import { importTranscripts } from "../../import/stored.ts";
import { operation } from "../shared/operation.ts";
import { OnProgress, Text, Texts } from "../shared/options.ts";

const ImportOptions = Schema.Struct({
  /** Files, folders or globs. With none, the agents' own folders. */
  paths: Texts,
  /** A folder whose project takes every session. */
  into: Text,
  onProgress: OnProgress,
});

/** Adds agents' transcripts to the log, each session to its project. What the log has already is left out. */
export const importHistory = operation(ImportOptions, importTranscripts);
