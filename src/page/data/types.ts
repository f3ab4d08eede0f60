// What a page is made from: plain data, of a size that does not grow with the history.
import type { StepExample, Incident, WitnessExample } from "../../replay/replay.schema.ts";
import type { ReportResult } from "../../replay/report.schema.ts";
import type { TimelineEntry } from "../../replay/timeline.schema.ts";

export type CaseKind =
  "incident" | "undecided" | "rejected" | "newly-refused" | "newly-allowed" | "lost-right" | "kept-wrong";

/** One rule's part in a case. */
export interface CaseRule {
  readonly rule: string;
  readonly retries?: number;
  witness?: WitnessExample | undefined;
}

/** A call that the page lists, and why. A call is listed once for each kind, however many rules name it. */
export interface Case
  extends StepExample, Partial<Pick<Incident, "fate" | "feedback" | "label" | "firstInSession">> {
  readonly kind: CaseKind;
  /** Local time where the page was made, so that it agrees with the days wherever it is read. */
  readonly minute: string;
  readonly findings: CaseRule[];
  /** For a rejection: it turned down a plan or a question. */
  readonly isConversation?: boolean;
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

export interface RuleDiff {
  readonly id: string;
  readonly change: "added" | "removed" | "changed";
  /** The rule's YAML, as runs of lines that were added, removed or kept. */
  readonly parts: readonly { readonly text: string; readonly change: "added" | "removed" | "kept" }[];
}

export interface PageData {
  /** Its lists of examples are empty, since `cases` holds them, and its breakdowns may be cut. */
  readonly result: ReportResult;
  /** Each rule's id and YAML, unless projects define that id differently. */
  readonly definitions: readonly (readonly [id: string, yaml: string])[];
  readonly ruleChanges: readonly RuleDiff[];
  /** Newest first. */
  readonly cases: readonly Case[];
  readonly entries: readonly PlacedEntry[];
  /** How many tools `result.byTool` had before it was cut. */
  readonly tools: number;
}
