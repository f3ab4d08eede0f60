import * as Schema from "effect/Schema";

const ImportedProject = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  path: Schema.String,
  /** False if its folder is gone, or on another machine. */
  exists: Schema.Boolean,
  /** It is the project of the folder in which the import ran. */
  current: Schema.Boolean,
  calls: Schema.Int,
  added: Schema.Int,
});
export type ImportedProject = typeof ImportedProject.Type;

export const ImportResult = Schema.Struct({
  /** Transcripts, changed or not. */
  files: Schema.Int,
  /** Distinct calls that they hold. */
  calls: Schema.Int,
  /** Calls that were new to the log. */
  added: Schema.Int,
  /** Calls that the person rejected. */
  rejected: Schema.Int,
  /** Lines that are not JSON. */
  skippedLines: Schema.Int,
  unknownRecords: Schema.Int,
  unchangedFiles: Schema.Int,
  /** The times of the first and the last call. */
  from: Schema.optional(Schema.String),
  to: Schema.optional(Schema.String),
  agents: Schema.Array(Schema.Struct({ agent: Schema.String, title: Schema.String, files: Schema.Int })),
  projects: Schema.Array(ImportedProject),
  /** With `into`: calls of sessions that another project had already, and that stay there. */
  keptElsewhere: Schema.Int,
  /** Files that hold no session: blank ones, and those that agents keep beside their transcripts. */
  passedOver: Schema.Array(Schema.String),
  /** Files that could not be read, or not to their end. */
  problems: Schema.Array(Schema.Struct({ file: Schema.String, message: Schema.String })),
});
export type ImportResult = typeof ImportResult.Type;

export const published = { import: ImportResult };
