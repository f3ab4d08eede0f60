import * as Schema from "effect/Schema";

export const AllowEntry = Schema.Struct({
  /** In the agent's own syntax. */
  entry: Schema.String,
  /** The command, tool or host. */
  name: Schema.String,
  calls: Schema.Int,
  sessions: Schema.Int,
  /** The calls that it covers and that were rejected or denied: at most one in fifty. */
  rejected: Schema.Int,
  /** A line that needs several entries counts for the first of them. */
  promptsSaved: Schema.Int,
  /** What the entry lets through besides the calls that were seen. */
  alsoAllows: Schema.String,
});
export type AllowEntry = typeof AllowEntry.Type;

export const LeftOut = Schema.Struct({ name: Schema.String, calls: Schema.Int, reason: Schema.String });
export type LeftOut = typeof LeftOut.Type;

export const AgentPermissions = Schema.Struct({
  project: Schema.String,
  agent: Schema.String,
  /** Where the entries go, from the project's root. */
  file: Schema.String,
  entries: Schema.Array(AllowEntry),
  /** The entries, ready to paste into `file`. */
  snippet: Schema.String,
  caution: Schema.optional(Schema.String),
  sessions: Schema.Int,
  promptsSaved: Schema.Int,
  /** Further calls that the entries would free, made in a mode that did not ask. */
  promptsOff: Schema.Int,
  /** False if some sessions do not record prompts, so that one was assumed for each such call. */
  promptsRecorded: Schema.Boolean,
  /** Frequent calls for which no entry is offered. */
  leftOut: Schema.Array(LeftOut),
});
export type AgentPermissions = typeof AgentPermissions.Type;

export const PermissionsResult = Schema.Struct({
  permissions: Schema.Array(AgentPermissions),
  promptsSaved: Schema.Int,
  /** Whether `changes` were made. */
  written: Schema.Boolean,
  /** The edits that add the entries to the agents' files. */
  changes: Schema.Array(
    Schema.Struct({
      file: Schema.String,
      action: Schema.Literals(["create", "update", "remove"]),
      diff: Schema.String,
    }),
  ),
  /** Agents in the history whose syntax hindcast does not know. */
  otherAgents: Schema.Array(Schema.String),
  projects: Schema.Array(Schema.Struct({ name: Schema.String, calls: Schema.Int, leftOut: Schema.Int })),
  /** When nothing is stored for this project: the projects that do have a history. */
  otherProjects: Schema.optional(Schema.Array(Schema.String)),
});
export type PermissionsResult = typeof PermissionsResult.Type;

export const published = { "suggest-permissions": PermissionsResult };
