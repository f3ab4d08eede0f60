import * as Schema from "effect/Schema";
import { MODES } from "../../event/vocabulary.ts";
import { ReplayResult } from "../../replay/replay.schema.ts";

export const EnforcePreview = Schema.Struct({
  /** The last 30 days under the rules that would block, in the projects that the change reaches. */
  preview: Schema.optional(ReplayResult),
  /** Why there is no preview. */
  previewProblem: Schema.optional(Schema.String),
});
export type EnforcePreview = typeof EnforcePreview.Type;

export const ModeResult = Schema.Struct({
  /** The mode in force in the current folder, and whose setting that is. */
  mode: Schema.Literals(MODES),
  from: Schema.Literals(["project", "user", "default"]),
  /** The mode of every project that has none of its own. */
  userMode: Schema.Literals(MODES),
  /** Whose setting this run changed. */
  changed: Schema.optional(Schema.Literals(["project", "user"])),
  ...EnforcePreview.fields,
});
export type ModeResult = typeof ModeResult.Type;

export const published = { mode: ModeResult };
