// The parts that `replay`, `report` and `mode enforce` share.
import { appendTo } from "../base/collections.ts";
import { FATES } from "../replay/fate.ts";
import type { Fates, Interval, Recommendation, ReplayResult, RuleResult } from "../replay/replay.schema.ts";
import { count, number, percent } from "../base/wording.ts";
import { exampleLines, FATE_WORDS, type Naming } from "./examples.ts";
import { table, type Column } from "./table.ts";
import { bold, green, oneLine, paragraph, red, screenWidth, yellow } from "./text.ts";

const ADVICE: Record<Recommendation["advice"], { word: string; style: (text: string) => string }> = {
  enforce: { word: "Ready to enforce", style: green },
  observe: { word: "Keep observing", style: yellow },
  fix: { word: "Fix it", style: red },
};
const LEAST_RULE_WIDTH = 16;
const UNDECIDED_RULES_SHOWN = 2;

export function adviceWord({ mode, recommendation: { advice } }: RuleResult): string {
  if (mode !== "enforce" || advice === "fix") return ADVICE[advice].word;
  return advice === "enforce" ? "Keep enforcing" : "Enforced on thin evidence";
}

export function adviceText(rule: RuleResult): string {
  return `${adviceWord(rule)}. ${rule.recommendation.reason}`;
}

export function namingOf({
  projects,
}: {
  projects: readonly { stored: boolean; sessions: number }[];
}): Naming {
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
    .flatMap(([label, value]) =>
      (value || "")
        .split(/\n+/)
        .map((line, index) => paragraph(line, (index === 0 ? label : "").padEnd(width), " ".repeat(width))),
    )
    .join("\n");
}

export function summaryRows(result: ReplayResult): [string, string | false][] {
  const { calls, refused, sentBack, incidents, undecided, firstRefusals, laterRefusals } = result;
  const interrupted = `${number(result.interruptedSessions)} of ${count(result.sessions, "session")}`;
  const later = `${number(firstRefusals)} exact (a session's first); ${number(laterRefusals)} later, which a real refusal might have prevented`;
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

function rangeOf(least: number, most = least): string {
  return most > least ? `${number(least)} to ${number(most)}` : number(least);
}

function ruleFigures({ refused, sentBack, about, ofCalls, sessions, atMost }: RuleResult): string[] {
  if (refused === 0) return [`${number(sentBack)} back`, "-", "-", number(sessions)];
  return [
    rangeOf(refused, atMost?.refused),
    percent(refused, ofCalls),
    `${percent(refused, about)} of ${number(about)}`,
    rangeOf(sessions, atMost?.sessions),
  ];
}

export function ruleTable(result: ReplayResult): string {
  const rules = firedRules(result);
  if (rules.length === 0) return "";
  const titles = ["Refused", "Rate", "Of its kind", "Sessions"];
  const figures = rules.map(ruleFigures);
  const widths = titles.map((title, column) =>
    figures.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), title.length),
  );
  const room = widths.reduce((left, width) => left - width - 2, screenWidth() - "  enforce".length);
  const rows = rules.map(({ id, recommendation: { advice } }, index) => [
    oneLine(id, Math.max(room, LEAST_RULE_WIDTH)),
    ...(figures[index] ?? []),
    ADVICE[advice].style(advice),
  ]);
  return table([{ title: "Rule" }, ...rightAligned(...titles), { title: "Advice" }], rows);
}

/** Rules with no hits, together where the advice for them is the same. */
export function quietRules({ rules }: ReplayResult): string {
  const groups = new Map<string, string[]>();
  for (const rule of rules) {
    if (rule.incidents > 0 || rule.builtIn) continue;
    appendTo(groups, adviceText(rule), rule.id);
  }
  const parts = [...groups].map(
    ([advice, names]) => `${paragraph(names.join(", "), "  ")}\n${paragraph(advice, "    ")}`,
  );
  return parts.length === 0 ? "" : [bold("No hits"), ...parts].join("\n");
}

/** Each rule that could not decide, with the latest such call for those that it happens to most. */
export function undecidedCalls(result: ReplayResult): string {
  const rules = result.rules
    .filter((rule) => rule.undecided > 0 && !rule.builtIn)
    .sort((a, b) => b.undecided - a.undecided);
  if (rules.length === 0) return "";
  const counts = rules.map((rule) => `${rule.id} (${number(rule.undecided)})`).join(", ");
  const examples = new Map<string, string>();
  for (const { id, undecidedExamples } of rules.slice(0, UNDECIDED_RULES_SHOWN)) {
    const example = undecidedExamples.find(({ text }) => !examples.has(text));
    if (example) examples.set(example.text, exampleLines(example, namingOf(result), [id]));
  }
  return [
    bold(`Undecided: ${count(result.undecided, "call")}`),
    paragraph(counts, "  "),
    ...examples.values(),
  ].join("\n");
}

export function uncaughtRejections(result: ReplayResult): string {
  const { total, uncaught, examples } = result.rejections;
  if (uncaught === 0) return "";
  const title = `You rejected ${count(total, "call")}; no rule catches ${uncaught < total ? `${number(uncaught)} of them` : total === 1 ? "it" : "them"}`;
  return [bold(title), ...examples.map((example) => exampleLines(example, namingOf(result)))].join("\n");
}
