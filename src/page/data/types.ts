// What a page is made from: plain data, of a size that does not grow with the history.
import type { RuleReasoning } from "../../engine/reasoning.ts";
import type { ChangeKind } from "../../replay/changes.ts";
import type { StepExample, Incident, WitnessExample } from "../../replay/replay.schema.ts";
import type { ReportResult } from "../../replay/report.schema.ts";
import type { TimelineEntry } from "../../replay/timeline.schema.ts";

export type CaseKind = "incident" | "undecided" | "rejected" | ChangeKind | "lost-right" | "kept-wrong";

/** One rule's part in a case. */
export interface CaseRule {
  readonly rule: string;
  readonly retries?: number;
  witness?: WitnessExample | undefined;
  /** Where and when the witness was. */
  witnessPlace?: Pick<Case, "minute" | "agent" | "session"> | undefined;
  /** What the rule of today makes of the call: the clause that held, or the step that was missing. */
  reasoning?: Pick<RuleReasoning, "status" | "reason"> | undefined;
}

/** A refused call that was folded into an incident. */
export type Retry = Pick<Case, "seq" | "minute" | "tool" | "text" | "focus">;

/** A call that the page lists, and why. A call is listed once for each kind, however many rules name it. */
export interface Case
  extends StepExample, Partial<Pick<Incident, "fate" | "feedback" | "label" | "firstInSession">> {
  readonly kind: CaseKind;
  /** Local time where the page was made, so that it agrees with the days wherever it is read. */
  readonly minute: string;
  readonly findings: CaseRule[];
  /** For a rejection: it turned down a plan or a question. */
  readonly isConversation?: boolean;
  /** It may lack some of an incident that has very many. */
  retried?: readonly Retry[];
  timeline?: Timeline;
}

interface Timeline {
  /** Indexes into `PageData.entries`, in the session's order. */
  readonly entries: readonly number[];
  /** The entries that its rules remembered. */
  readonly witnesses: readonly number[];
  /** How many steps the whole session has. */
  readonly length: number;
}

export interface PlacedEntry extends TimelineEntry {
  /** Its place among the session's steps, from 0. */
  readonly position: number;
  readonly minute: string;
}

/** A run of lines. */
export interface DiffPart {
  readonly text: string;
  readonly change: "added" | "removed" | "kept";
}

export interface RuleDiff {
  readonly id: string;
  readonly change: "added" | "removed" | "changed";
  /** Of the rule's YAML. */
  readonly parts: readonly DiffPart[];
}

export interface PageData {
  /** Its lists of examples are empty, since `cases` holds them, and its breakdowns may be cut. */
  readonly result: ReportResult;
  /** Each rule's id and YAML, unless projects define that id differently. */
  readonly definitions: readonly (readonly [id: string, yaml: string])[];
  /** For the same rules: each one's id, and what it does in a sentence. */
  readonly sentences: readonly (readonly [id: string, sentence: string])[];
  readonly ruleChanges: readonly RuleDiff[];
  /** Newest first. */
  readonly cases: readonly Case[];
  readonly entries: readonly PlacedEntry[];
  /** How many tools `result.byTool` had before it was cut. */
  readonly tools: number;
}
