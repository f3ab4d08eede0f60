// The parts that `replay`, `report` and `mode enforce` share.
import { FATES } from "../analysis/fate.ts";
import type { Fates, Interval, Recommendation, ReplayResult, RuleResult } from "../analysis/replay.schema.ts";
import { count, number, percent } from "../event/wording.ts";
import { exampleLines, FATE_WORDS, type Naming } from "./examples.ts";
import { table, type Column } from "./table.ts";
import { bold, green, oneLine, paragraph, red, yellow } from "./text.ts";

const ADVICE: Record<Recommendation["advice"], { word: string; style: (text: string) => string }> = {
  enforce: { word: "Ready to enforce", style: green },
  observe: { word: "Keep observing", style: yellow },
  fix: { word: "Fix it", style: red },
};
const RULE_WIDTH = 40;

export function adviceWords({ advice }: Recommendation): string {
  return ADVICE[advice].word;
}

export function namingOf({ projects }: Pick<ReplayResult, "projects">): Naming {
  return {
    stored: projects.every((project) => project.stored),
    severalProjects: projects.filter((project) => project.sessions > 0).length > 1,
  };
}

export function rightAligned(...titles: readonly string[]): Column[] {
  return titles.map((title) => ({ title, align: "right" }));
}

export function intervalText({ rate, low, high }: Interval): string {
  return `${percent(rate, 1)}; 95% interval ${percent(low, 1)} to ${percent(high, 1)}`;
}

/** `9 ran, 2 rejected by you`. */
export function fatesText(fates: Fates): string {
  return FATES.filter((fate) => fates[fate] > 0)
    .sort((a, b) => fates[b] - fates[a])
    .map((fate) => `${number(fates[fate])} ${fate === "unknown" ? "with " : ""}${FATE_WORDS[fate]}`)
    .join(", ");
}

/** A few labelled values, each wrapped beside its label. Those without a value are left out. */
export function fields(
  rows: readonly (readonly [label: string, value: string | false | undefined])[],
): string {
  const shown = rows.filter(([, value]) => value);
  const width = shown.reduce((widest, [label]) => Math.max(widest, label.length), 0) + 2;
  return shown
    .map(([label, value]) => paragraph(value || "", label.padEnd(width), " ".repeat(width)))
    .join("\n");
}

export function summaryRows(result: ReplayResult): [string, string | false][] {
  const { calls, refused, sentBack, incidents, undecided, firstRefusals, laterRefusals } = result;
  const interrupted = `${number(result.interruptedSessions)} of ${count(result.sessions, "session")}`;
  const later = `${number(firstRefusals)} came first in a session and so would have happened just so; the other ${number(laterRefusals)} assume that the agent carried on as it did`;
  return [
    ["Refused", `${count(refused, "call")} (${percent(refused, calls)})`],
    ["Sent back", sentBack > 0 && `${number(sentBack)} of ${count(result.turnEnds, "turn end")}`],
    ["Interrupted", incidents > 0 && `${interrupted} (${intervalText(result.interruption)})`],
    ["Incidents", incidents > 0 && `${number(incidents)}, with retries folded`],
    ["Certainty", laterRefusals > 0 && later],
    ["Outcome", refused > 0 && fatesText(result.fates)],
    ["Undecided", undecided > 0 && `${count(undecided, "call")} that a rule could not judge`],
  ];
}

/** The rules that fired, the most disruptive first. */
export function firedRules({ rules }: ReplayResult): RuleResult[] {
  return rules
    .filter((rule) => rule.incidents > 0)
    .sort((a, b) => b.sessions - a.sessions || b.refused - a.refused);
}

function ruleRow(rule: RuleResult): string[] {
  const { refused, sentBack, about, recommendation } = rule;
  const counts =
    refused === 0
      ? [`${number(sentBack)} back`, "-", "-"]
      : [number(refused), percent(refused, rule.ofCalls), `${percent(refused, about)} of ${number(about)}`];
  const advice = ADVICE[recommendation.advice].style(recommendation.advice);
  return [oneLine(rule.id, RULE_WIDTH), ...counts, number(rule.sessions), advice];
}

export function ruleTable(result: ReplayResult): string {
  const columns = [
    { title: "Rule" },
    ...rightAligned("Refused", "Rate", "Of its kind", "Sessions"),
    { title: "Advice" },
  ];
  const rules = firedRules(result);
  return rules.length === 0 ? "" : table(columns, rules.map(ruleRow));
}

/** Rules with no hits, together where the advice for them is the same. */
export function quietRules({ rules }: ReplayResult): string {
  const groups = new Map<string, string[]>();
  for (const { id, builtIn, incidents, undecided, recommendation } of rules) {
    if (incidents > 0 || builtIn) continue;
    const advice = `${adviceWords(recommendation)}. ${recommendation.reason}`;
    const names = groups.get(advice) ?? [];
    names.push(undecided > 0 ? `${id} (${number(undecided)} undecided)` : id);
    groups.set(advice, names);
  }
  const parts = [...groups].map(
    ([advice, names]) => `${paragraph(names.join(", "), "  ")}\n${paragraph(advice, "    ")}`,
  );
  return parts.length === 0 ? "" : [bold("No hits"), ...parts].join("\n");
}

export function uncaughtRejections(result: ReplayResult): string {
  const { total, uncaught, examples } = result.rejections;
  if (uncaught === 0) return "";
  const title = `You rejected ${count(total, "call")}; no rule catches ${uncaught < total ? `${number(uncaught)} of them` : total === 1 ? "it" : "them"}`;
  return [bold(title), ...examples.map((example) => exampleLines(example, namingOf(result)))].join("\n");
}
