import * as Schema from "effect/Schema";
import { importTranscripts } from "../../import/stored.ts";
import { operation } from "../shared/operation.ts";
import { Text, Texts } from "../shared/options.ts";

const isProgressListener = (value: unknown): value is (bytesDone: number, bytes: number) => void =>
  typeof value === "function";

const ImportOptions = Schema.Struct({
  /** Files, folders or globs. With none, the agents' own folders. */
  paths: Texts,
  /** A folder whose project takes every session. */
  into: Text,
  onProgress: Schema.optional(Schema.declare(isProgressListener, { expected: "a function" })),
});

/** Adds agents' transcripts to the log, each session to its project. What the log has already is left out. */
export const importHistory = operation(ImportOptions, importTranscripts);
