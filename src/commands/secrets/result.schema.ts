import * as Schema from "effect/Schema";
import { SelectedProject } from "../../replay/replay.schema.ts";

export const Sighting = Schema.Struct({
  /** The prompt, call or result that held it. */
  seq: Schema.Int,
  where: Schema.Literals(["prompt", "input", "output"]),
  time: Schema.Int,
  project: Schema.String,
  agent: Schema.String,
  session: Schema.String,
  /** The variable, field or flag that held it. */
  name: Schema.optional(Schema.String),
  /** The file that it was read from or written to. */
  file: Schema.optional(Schema.String),
  /** The call, redacted. */
  call: Schema.optional(Schema.String),
});
export type Sighting = typeof Sighting.Type;

/** Why a secret needs no rotating. */
const DISMISSALS = ["example", "expired", "fixture", "made-up", "code"] as const;
export type Dismissal = (typeof DISMISSALS)[number];

export const Secret = Schema.Struct({
  /** As in its marker: `github_token`, `password`. */
  kind: Schema.String,
  fingerprint: Schema.String,
  /** `shape`: its own characters show it to be a credential. `guess`: only its place suggests so. */
  knownBy: Schema.Literals(["shape", "guess"]),
  /** The first name and file that it had. */
  name: Schema.optional(Schema.String),
  file: Schema.optional(Schema.String),
  firstSeen: Schema.Int,
  lastSeen: Schema.Int,
  /** Oldest first. */
  sightings: Schema.Array(Sighting),
  /** The agents' own files that still hold it in clear. */
  transcripts: Schema.Array(Schema.String),
  dismissal: Schema.optional(Schema.Literals(DISMISSALS)),
});
export type Secret = typeof Secret.Type;

/** The events of one log in which an older release stored what today's would redact. */
export const ClearEvents = Schema.Struct({
  project: Schema.String,
  seqs: Schema.Array(Schema.Int),
  /** The command that erases them. Absent for what `--from` read. */
  erase: Schema.optional(Schema.String),
});
export type ClearEvents = typeof ClearEvents.Type;

export const SecretsResult = Schema.Struct({
  /** Those to rotate: known shapes first, then guesses, each with the latest first. */
  secrets: Schema.Array(Secret),
  /** How many more were redacted, and need no rotating. */
  dismissed: Schema.Int,
  /** Those, with `--all`. */
  dismissedSecrets: Schema.optional(Schema.Array(Secret)),
  storedInClear: Schema.Array(ClearEvents),
  /** What was searched: the calls of the selected sessions, and those of the others. */
  projects: Schema.Array(SelectedProject),
  /** When nothing is stored for this project: the projects that do have a history. */
  otherProjects: Schema.optional(Schema.Array(Schema.String)),
});
export type SecretsResult = typeof SecretsResult.Type;

export const published = { secrets: SecretsResult };
