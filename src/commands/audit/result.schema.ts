import * as Schema from "effect/Schema";
import { ReplayedEntry } from "../../permissions/replay.schema.ts";
import { SelectedProject } from "../../replay/replay.schema.ts";
import { Suggestion } from "../../suggest/suggest.schema.ts";
import { FoundEntry } from "../find/result.schema.ts";
import { ClearEvents, Secret } from "../secrets/result.schema.ts";

const Count = Schema.Int;

/** The calls that one of the recommended rules is against, and that ran. */
const Risk = Schema.Struct({
  rule: Schema.String,
  why: Schema.String,
  calls: Count,
  sessions: Count,
  projects: Schema.Array(Schema.String),
  latest: FoundEntry,
});
export type Risk = typeof Risk.Type;

/** An entry that is too wide or does nothing; or, with no `entry`, a whole file that its agent ignores. */
const PermissionFinding = Schema.Struct({
  ...ReplayedEntry.fields,
  entry: Schema.optional(Schema.String),
  list: Schema.optional(ReplayedEntry.fields.list),
});
export type PermissionFinding = typeof PermissionFinding.Type;

/** Each list has its most urgent finding first. */
export const AuditResult = Schema.Struct({
  calls: Count,
  sessions: Count,
  projects: Schema.Array(SelectedProject),
  /** The calls that this run added to the log. */
  added: Count,
  /** Those of a known shape. The values that only stood where a secret would are counted. */
  secrets: Schema.Array(Secret),
  guessedSecrets: Count,
  storedInClear: Schema.Array(ClearEvents),
  /** The rules of the projects' instruction files that agents broke. */
  instructions: Schema.Array(Suggestion),
  risks: Schema.Array(Risk),
  /** Calls that ran, and that a recommended rule could not judge. */
  undecided: Count,
  permissions: Schema.Array(PermissionFinding),
});
export type AuditResult = Omit<typeof AuditResult.Type, "instructions"> & {
  readonly instructions: readonly Suggestion[];
};

export const published = { audit: AuditResult };
