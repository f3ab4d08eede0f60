// Each chapter is a command and the heart of what it prints, from that command's own view.
import { quote } from "shell-quote";
import { auditHeading, auditParts } from "../audit/view.ts";
import type { DemoResult } from "./result.schema.ts";
import { callLine } from "../../view/examples.ts";
import { fields, ruleTable, summaryRows, uncaughtRejections } from "../../view/findings.ts";
import { comparisonRows } from "../replay/view.ts";
import { ruleTable as modeTable } from "../rules/view.ts";
import { commandLine, coverage } from "../../view/selection.ts";
import { suggestionLines } from "../suggest/view.ts";
import {
  bold,
  cyan,
  dim,
  green,
  nextSteps,
  paragraph,
  red,
  screenWidth,
  sections,
  type NextStep,
} from "../../view/text.ts";

/** The others are only named, to keep the walk short. */
const SUGGESTIONS_SHOWN = 2;

function typed(...words: readonly (string | number)[]): string {
  return cyan(`$ ${commandLine(...words)}`);
}

/** By its title, what each chapter shows. */
const CHAPTERS: Record<string, (result: DemoResult) => string[]> = {
  "Import what the agents have kept, and see what matters": ({ audit }) => [
    `${typed("audit")}\n${auditHeading(audit)}`,
    ...auditParts(audit, {}),
  ],
  "See what the recommended rules would have refused": ({ report }) => [
    `${typed("report")}\n${coverage(report)}`,
    fields(summaryRows(report)),
    ruleTable(report),
    uncaughtRejections(report),
  ],
  "Find rules that fit the project"({ suggest: { suggestions, out = "" } }) {
    const rest = suggestions.slice(SUGGESTIONS_SHOWN).map(({ id }) => id);
    return [
      typed("suggest", "--out", out),
      ...suggestions.slice(0, SUGGESTIONS_SHOWN).map((suggestion) => suggestionLines(suggestion, true)),
      dim(paragraph(`And ${rest.length} more: ${rest.join(", ")}.`)),
    ];
  },
  "Try them on the past": ({ replay, suggest: { out = "" } }) => [
    `${typed("replay", "--rules", out)}\n${fields(comparisonRows(replay))}`,
    ruleTable(replay),
  ],
  "Say which refusals were right"({ labels, suggestAfterLabels }) {
    const lines = labels.map(
      (one) => `${typed("label", one.seq, one.judgement)}  ${dim(`# ${callLine(one, 48)}`)}`,
    );
    const exceptions = suggestAfterLabels.suggestions.filter(({ kind }) => kind === "exception");
    return [lines.join("\n"), typed("suggest"), ...exceptions.map((one) => suggestionLines(one, true))];
  },
  "Adopt rules, and enforce the one that has earned it"({ adopted, enforced }) {
    const idsOf = ({ rules }: typeof adopted): string[] => rules.map(({ id }) => id);
    const rules = adopted.rules.map((rule) => enforced.rules.find(({ id }) => id === rule.id) ?? rule);
    return [
      `${typed("rules", "add", ...idsOf(adopted))}\n${typed("rules", "enforce", ...idsOf(enforced))}`,
      modeTable(rules),
    ];
  },
  "The agent's next calls meet the hook": ({ live }) =>
    live.map(({ command, answer, reason }) => {
      const outcome = answer === "pass" ? green("passes") : red("is refused, and the agent is told:");
      return [`${bold(command)} ${outcome}`, ...(reason ? [paragraph(reason, "  ")] : [])].join("\n");
    }),
};

function followUps({ kept }: DemoResult): NextStep[] {
  const own = [
    { command: commandLine("audit"), purpose: "your own agents' past sessions" },
    { command: commandLine("report"), purpose: "then, in one of your projects" },
  ];
  if (!kept)
    return [...own, { command: commandLine("demo", "--keep"), purpose: "keep this history to explore" }];
  const command = `cd ${quote([kept.project])} && ${commandLine("replay", "--dir", kept.dir)}`;
  return [{ command, purpose: "explore the demo" }, ...own];
}

export function demoView(result: DemoResult): string {
  const chapters = Object.entries(CHAPTERS).map(([title, partsOf], index) =>
    sections(bold(`── ${index + 1}. ${title} `.padEnd(screenWidth(), "─")), ...partsOf(result)),
  );
  return sections(
    paragraph(
      "This plays six made-up weeks of Claude Code and Codex sessions in a temporary home. " +
        "Nothing of yours is read or changed, and the output of each command is cut short.",
    ),
    ...chapters,
    result.html !== undefined && paragraph(`Wrote the report's page to ${result.html}.`),
    nextSteps(...followUps(result)),
  );
}
