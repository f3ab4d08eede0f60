import * as Schema from "effect/Schema";
import { ANSWERS } from "../event/vocabulary.ts";
import { StepExample } from "../replay/replay.schema.ts";
import { LISTS } from "./policy.ts";

const Count = Schema.Int;
const OptionalText = Schema.optional(Schema.String);

const EntryFields = {
  /** As written, with secrets redacted. */
  entry: Schema.String,
  /** For Codex, `ask` is `prompt` and `deny` is `forbidden`. */
  list: Schema.Literals(LISTS),
  file: Schema.String,
};

export const ReplayedEntry = Schema.Struct({
  ...EntryFields,
  agent: Schema.String,
  /** Absent for an entry of the user's, which holds in every project. */
  project: OptionalText,
  /** The calls that it decided. A line counts for each allow entry that it needed. */
  calls: Count,
  advice: Schema.Literals(["keep", "unused", "shadowed", "too-wide", "holds-secret", "malformed"]),
  /** Why, and what to do about it. */
  reason: OptionalText,
  /** Of a too wide entry: the latest calls that it let through and a rule is against. */
  examples: Schema.optional(Schema.Array(StepExample)),
});
export type ReplayedEntry = typeof ReplayedEntry.Type;

const ListFileResult = Schema.Struct({
  agent: Schema.String,
  file: Schema.String,
  entries: Count,
  /** Why the agent, or hindcast, does not read the whole file. */
  problem: OptionalText,
});
export type ListFileResult = typeof ListFileResult.Type;

const Cause = Schema.Struct({ name: Schema.String, calls: Count });
const Changed = Schema.Struct({ calls: Count, examples: Schema.Array(StepExample) });

export const PermissionsReplay = Schema.Struct({
  /** The calls of Claude Code and Codex that were judged: the sum of the next three. */
  calls: Count,
  allowed: Count,
  /** An estimate of what the agent asks about in its default mode. */
  asked: Count,
  denied: Count,
  /** Of `asked`: the calls that no allow entry can free. */
  unavoidable: Count,
  /** Of `asked`: those made in a mode that did not ask. */
  promptsOff: Count,
  /** Calls of other agents, erased calls, and PowerShell. */
  notJudged: Count,
  entries: Schema.Array(ReplayedEntry),
  files: Schema.Array(ListFileResult),
  /** What most often lacked an entry. */
  lacking: Schema.Array(Cause),
  /** Why the unavoidable calls are asked about. */
  obstacles: Schema.Array(Cause),
  /** With `--rules`: the calls that get another answer than under the lists in force. */
  changes: Schema.optional(
    Schema.Struct({ newlyAllowed: Changed, newlyAsked: Changed, newlyDenied: Changed }),
  ),
  projects: Schema.Array(Schema.Struct({ name: Schema.String, calls: Count, leftOut: Count })),
  /** When nothing is stored for this project: the projects that do have a history. */
  otherProjects: Schema.optional(Schema.Array(Schema.String)),
});
export type PermissionsReplay = typeof PermissionsReplay.Type;

export const PermissionsCheck = Schema.Struct({
  agent: Schema.String,
  files: Schema.Array(ListFileResult),
  steps: Schema.Array(
    Schema.Struct({
      /** Redacted. */
      text: Schema.String,
      answer: Schema.Literals(ANSWERS),
      /** The entries that fit the step, or a part of it. */
      entries: Schema.Array(Schema.Struct(EntryFields)),
      /** The commands, paths, hosts or tools that no entry allows. */
      lacking: Schema.Array(Schema.String),
      /** Why the agent asks whatever is allowed. */
      obstacle: OptionalText,
    }),
  ),
});
export type PermissionsCheck = typeof PermissionsCheck.Type;

export const published = { "replay-permissions": PermissionsReplay, "check-permissions": PermissionsCheck };
