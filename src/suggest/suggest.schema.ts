import * as Schema from "effect/Schema";
import type { Pattern, RuleDefinition } from "../rules/rule-file.ts";
import { Fates, Incident } from "../replay/replay.schema.ts";
import { SUGGESTION_KINDS } from "./candidate.ts";
import { Instruction, StaleRule, Unread } from "./instructions/instructions.schema.ts";

/** What a replay of the rule gives on some of the sessions. */
const Trial = Schema.Struct({
  sessions: Schema.Int,
  /** The calls that the rule is about. */
  about: Schema.Int,
  refused: Schema.Int,
  sentBack: Schema.Int,
  /** The sessions that it interrupts. */
  interrupted: Schema.Int,
});
export type Trial = typeof Trial.Type;

export const Evidence = Schema.Struct({
  summary: Schema.String,
  earlier: Trial,
  /** The latest sessions, which were kept back to check the rule on. */
  later: Trial,
  /** For a habit of order: how often it held, and how often it would have in shuffled sessions. */
  habit: Schema.optional(Schema.Struct({ held: Schema.Int, of: Schema.Int, byChance: Schema.Int })),
  fates: Fates,
  examples: Schema.Array(Incident),
});
export type Evidence = typeof Evidence.Type;

export const Suggestion = Schema.Struct({
  id: Schema.String,
  kind: Schema.Literals(SUGGESTION_KINDS),
  project: Schema.String,
  sentence: Schema.String,
  /** An entry for `rules:`, as rules.schema.json describes it. */
  rule: Schema.Record(Schema.String, Schema.Unknown),
  /** For an exception: the patterns that it adds to the rule in force. `rule` has them already. */
  except: Schema.optional(Schema.Array(Schema.Record(Schema.String, Schema.Unknown))),
  /** It changes a rule of the user's own file, which a project's file cannot weaken. */
  forUserFile: Schema.Boolean,
  /** These five are `replay`'s figures for the rule. */
  refused: Schema.Int,
  sentBack: Schema.Int,
  undecided: Schema.Int,
  about: Schema.Int,
  sessions: Schema.Int,
  evidence: Evidence,
  instruction: Schema.optional(Instruction),
});
export type Suggestion = Omit<typeof Suggestion.Type, "rule" | "except"> & {
  readonly rule: RuleDefinition;
  readonly except?: readonly Pattern[] | undefined;
};

export const MinedProject = Schema.Struct({
  name: Schema.String,
  stored: Schema.Boolean,
  calls: Schema.Int,
  /** The calls of the sessions that the selection leaves out. */
  leftOut: Schema.Int,
  sessions: Schema.Int,
  /** The sessions that were mined, and those that the findings were checked on. */
  earlierSessions: Schema.Int,
  laterSessions: Schema.Int,
  /** There is too little history to tell a habit from an accident. */
  thin: Schema.Boolean,
});
export type MinedProject = typeof MinedProject.Type;

export const SuggestResult = Schema.Struct({
  /** The most worthwhile first. */
  suggestions: Schema.Array(Suggestion),
  /** Those that passed the check too, and that `--all` adds. */
  more: Schema.Int,
  projects: Schema.Array(MinedProject),
  stale: Schema.optional(Schema.Array(StaleRule)),
  /** The file that `--out` wrote. */
  out: Schema.optional(Schema.String),
  /** When nothing is stored for this project: the projects that do have a history. */
  otherProjects: Schema.optional(Schema.Array(Schema.String)),
});
export type SuggestResult = Omit<typeof SuggestResult.Type, "suggestions"> & {
  readonly suggestions: readonly Suggestion[];
};

export const InstructionsResult = Schema.Struct({
  /** In each project, those that were broken in the most sessions come first. */
  suggestions: Schema.Array(Suggestion),
  unread: Schema.Array(Unread),
  stale: Schema.Array(StaleRule),
  projects: Schema.Array(
    Schema.Struct({
      name: Schema.String,
      /** Its instruction files, from its root. */
      files: Schema.Array(Schema.String),
      stored: Schema.Boolean,
      calls: Schema.Int,
      sessions: Schema.Int,
    }),
  ),
  /** The file that `--out` wrote. */
  out: Schema.optional(Schema.String),
});
export type InstructionsResult = Omit<typeof InstructionsResult.Type, "suggestions"> & {
  readonly suggestions: readonly Suggestion[];
};

export const published = { suggest: SuggestResult, "suggest-instructions": InstructionsResult };
