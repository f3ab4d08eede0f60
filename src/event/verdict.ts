import type { Answer } from "./vocabulary.ts";

export const RULE_ACTIONS = ["deny", "ask", "warn", "stop"] as const;
export type RuleAction = (typeof RULE_ACTIONS)[number];

/** The earlier step behind a refusal. */
export interface Witness {
  /** The call's own `seq` when it is an earlier action of the same line. */
  readonly seq: number;
  /** The condition that remembered it. `since` is the step that made an earlier one stale. */
  readonly role: "after" | "since" | "limit" | "stop";
}

export interface Firing {
  readonly rule: string;
  readonly action: RuleAction;
  /** The rule's mode, or else the step's, is `enforce`. */
  readonly enforced: boolean;
  /** The action of the step that it fired on; undefined at a turn's end and under a standing `stop`. */
  readonly actionIndex: number | undefined;
  readonly witness: Witness | undefined;
  /** For an enforced rule: which part of what it requires is missing, and why a near miss did not count. */
  readonly shortfall?: string;
  /** The rule could not tell, and says to ask or deny then. */
  readonly undecided?: true;
}

export interface Verdict {
  /** What the caller must do. Only enforced rules count. At a turn's end, `deny` sends the agent back. */
  readonly answer: Answer;
  /** Rules that fired, in any mode but `off`. */
  readonly fired: readonly Firing[];
  /** Ids of rules that could not tell, and so let it pass. */
  readonly undecided: readonly string[];
}
