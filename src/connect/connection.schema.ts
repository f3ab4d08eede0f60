import * as Schema from "effect/Schema";
import { ALL_SCOPES, TOOL_SOURCES } from "../agents/wiring.ts";
import { MODES } from "../event/vocabulary.ts";

const Texts = Schema.Array(Schema.String);
const Scope = Schema.Literals(ALL_SCOPES);
const Mode = Schema.Literals(MODES);

const NextCommand = Schema.Struct({ command: Schema.String, purpose: Schema.String });
export type NextCommand = typeof NextCommand.Type;

const Coverage = Schema.Struct({
  tools: Schema.Literals(TOOL_SOURCES),
  state: Schema.Literals(["watching", "enforcing", "limited", "not visible"]),
  note: Schema.optional(Schema.String),
});
export type Coverage = typeof Coverage.Type;

/** One agent at one scope. */
const AgentConnection = Schema.Struct({
  agent: Schema.String,
  title: Schema.String,
  scope: Scope,
  file: Schema.String,
  /** `manual`: a person wrote or edited the entry. `partial`: some events have none. */
  state: Schema.Literals([
    "wired",
    "manual",
    "partial",
    "awaiting trust",
    "switched off",
    "broken",
    "not connected",
  ]),
  command: Schema.optional(Schema.String),
  /** The mode in force for this entry, which may have its own pinned in it. */
  mode: Mode,
  /** How many rules block in that mode. */
  enforcedRules: Schema.Int,
  coverage: Schema.Array(Coverage),
  /** What only the person can do. */
  manualSteps: Texts,
  problems: Texts,
  notes: Texts,
});
export type AgentConnection = typeof AgentConnection.Type;

const Change = Schema.Struct({
  file: Schema.String,
  purpose: Schema.Literals(["hooks", "plugin", "skill", "instructions", "rules", "limit", "permissions"]),
  action: Schema.Literals(["create", "update", "remove"]),
  /** The hunks of a unified diff, redacted. */
  diff: Schema.String,
});
export type ShownChange = typeof Change.Type;

const Enforcement = {
  mode: Mode,
  modeFrom: Schema.Literals(["project", "user", "default"]),
  /** The ids of the rules that block, limits included. */
  enforced: Texts,
};

const ConnectResult = Schema.Struct({
  written: Schema.Boolean,
  scope: Scope,
  ...Enforcement,
  connections: Schema.Array(AgentConnection),
  changes: Schema.Array(Change),
  /** With `--print`: what to put in each file by hand. */
  entries: Schema.Array(Schema.Struct({ agent: Schema.String, file: Schema.String, text: Schema.String })),
  /** The agents that have earlier sessions to import. */
  history: Texts,
  notes: Texts,
  next: Schema.Array(NextCommand),
});
export type ConnectResult = typeof ConnectResult.Type;

const DisconnectResult = Schema.Struct({
  written: Schema.Boolean,
  scope: Scope,
  disconnected: Texts,
  changes: Schema.Array(Change),
  /** Where the records are kept. */
  home: Schema.String,
  notes: Texts,
  next: Schema.Array(NextCommand),
});
export type DisconnectResult = typeof DisconnectResult.Type;

const StatusResult = Schema.Struct({
  /** No connection, rule file or log is broken, no agent has all its entries switched off, and the hook missed no session. */
  ok: Schema.Boolean,
  home: Schema.String,
  project: Schema.String,
  ...Enforcement,
  rules: Schema.Int,
  connections: Schema.Array(
    Schema.Struct({
      ...AgentConnection.fields,
      /** What came of running the installed command. */
      probe: Schema.Literals(["passed", "failed", "not run"]),
      /** Of the agent's last live event in this project, in milliseconds since 1970. */
      lastEvent: Schema.NullOr(Schema.Int),
      /** The ids of sessions since `connect` that are in the agent's own history, and of which the hook saw nothing. */
      unseenSessions: Texts,
    }),
  ),
  /** This project's. `spooled` events wait to be added to it. */
  log: Schema.Struct({ events: Schema.Int, bytes: Schema.Int, spooled: Schema.Int }),
  /** Payloads that could not be read, events that were lost and calls that were not judged, in any project. */
  /** While it lasts, the `enforced` rules block nothing. Times are in milliseconds since 1970. */
  pause: Schema.optional(Schema.Struct({ until: Schema.Int, scope: Scope })),
  /** What `approve --for` still lets through. Without `rules`, it is the calls that hindcast cannot judge. */
  approvals: Schema.Array(
    Schema.Struct({
      seq: Schema.Int,
      until: Schema.Int,
      rules: Texts,
      agent: Schema.String,
      session: Schema.String,
    }),
  ),
  gaps: Schema.Array(
    Schema.Struct({
      kind: Schema.Literals(["unreadable", "lost", "unjudged"]),
      count: Schema.Int,
      lastTime: Schema.Int,
    }),
  ),
  problems: Texts,
  next: Schema.Array(NextCommand),
});
export type StatusResult = typeof StatusResult.Type;

export const published = { connect: ConnectResult, disconnect: DisconnectResult, status: StatusResult };
