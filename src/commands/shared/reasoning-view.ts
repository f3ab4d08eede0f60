// One rule's reasoning about a step, as `explain` and `check` show it.
import type { ExplainedRule } from "../explain/result.schema.ts";
import { dim, paragraph, red, yellow } from "../../view/text.ts";

export const DETAIL_INDENT = "    ";

type Reasoning = Pick<ExplainedRule, "id" | "status" | "actionIndex" | "reason" | "why" | "fix" | "from"> & {
  /** What it does, should it fire. */
  readonly action: string;
};

/** `witness` is a finished line about the earlier step behind it. */
export function reasoningLines(rule: Reasoning, actions: number, witness?: string): string {
  const { id, status, action, actionIndex, reason, why, fix, from } = rule;
  const hasFired = status === "fired";
  const style = hasFired ? red : status === "undecided" ? yellow : dim;
  const where = actionIndex !== undefined && actions > 1 ? ` on action ${actionIndex + 1}` : "";
  const lines = [
    style(paragraph(`${id}: ${hasFired ? `fires (${action})` : status}${where}`, "  ")),
    paragraph(reason, DETAIL_INDENT),
    witness && DETAIL_INDENT + witness,
    hasFired && why && paragraph(`Why: ${why}`, DETAIL_INDENT),
    hasFired && fix && paragraph(`Fix: ${fix}`, DETAIL_INDENT),
    hasFired && from && paragraph(`From: ${from}`, DETAIL_INDENT),
  ];
  return lines.filter(Boolean).join("\n");
}
