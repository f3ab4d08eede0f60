import * as Effect from "effect/Effect";
import type { ImportResult } from "../../import/result.schema.ts";
import { importTranscripts, type ImportOptions } from "../../import/stored.ts";
import { attempt, CurrentWorkspace, type Operation } from "../shared/operation.ts";

/** Adds agents' transcripts to the log, each session to its project. What the log has already is left out. */
export function importHistory(options: ImportOptions = {}): Operation<ImportResult> {
  return Effect.gen(function* () {
    const workspace = yield* CurrentWorkspace;
    return yield* attempt(() => importTranscripts(options, workspace));
  });
}
