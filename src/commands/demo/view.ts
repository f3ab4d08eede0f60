// Each chapter is a command and the heart of what it prints, from that command's own view.
import { quote } from "shell-quote";
import { count } from "../../base/wording.ts";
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

interface Chapter {
  readonly title: string;
  readonly parts: readonly string[];
}

/** The others are only named, to keep the walk short. */
const SUGGESTIONS_SHOWN = 2;

function typed(...words: readonly (string | number)[]): string {
  return cyan(`$ ${commandLine(...words)}`);
}

function importChapter({ import: { files, calls, rejected } }: DemoResult): Chapter {
  const found = `${count(files, "transcript")} hold ${count(calls, "call")}; ${rejected} were rejected by hand.`;
  return { title: "Import what the agents have kept", parts: [`${typed("import")}\n${found}`] };
}

function reportChapter({ report }: DemoResult): Chapter {
  return {
    title: "See what the recommended rules would have refused",
    parts: [
      `${typed("report")}\n${coverage(report)}`,
      fields(summaryRows(report)),
      ruleTable(report),
      uncaughtRejections(report),
    ],
  };
}

function suggestChapter({ suggest: { suggestions, out = "" } }: DemoResult): Chapter {
  const rest = suggestions.slice(SUGGESTIONS_SHOWN).map(({ id }) => id);
  return {
    title: "Find rules that fit the project",
    parts: [
      typed("suggest", "--out", out),
      ...suggestions.slice(0, SUGGESTIONS_SHOWN).map((suggestion) => suggestionLines(suggestion, true)),
      dim(paragraph(`And ${rest.length} more: ${rest.join(", ")}.`)),
    ],
  };
}

function replayChapter({ replay, suggest: { out = "" } }: DemoResult): Chapter {
  return {
    title: "Try them on the past",
    parts: [`${typed("replay", "--rules", out)}\n${fields(comparisonRows(replay))}`, ruleTable(replay)],
  };
}

function labelChapter({ labels, suggestAfterLabels }: DemoResult): Chapter {
  const lines = labels.map(
    (one) => `${typed("label", one.seq, one.judgement)}  ${dim(`# ${callLine(one, 48)}`)}`,
  );
  const exceptions = suggestAfterLabels.suggestions.filter(({ kind }) => kind === "exception");
  return {
    title: "Say which refusals were right",
    parts: [
      lines.join("\n"),
      typed("suggest"),
      ...exceptions.map((exception) => suggestionLines(exception, true)),
    ],
  };
}

function enforceChapter({ adopted, enforced }: DemoResult): Chapter {
  const idsOf = ({ rules }: typeof adopted): string[] => rules.map(({ id }) => id);
  const rules = adopted.rules.map((rule) => enforced.rules.find(({ id }) => id === rule.id) ?? rule);
  return {
    title: "Adopt rules, and enforce the one that has earned it",
    parts: [
      `${typed("rules", "add", ...idsOf(adopted))}\n${typed("rules", "enforce", ...idsOf(enforced))}`,
      modeTable(rules),
    ],
  };
}

function liveChapter({ live }: DemoResult): Chapter {
  const parts = live.map(({ command, answer, reason }) => {
    const outcome = answer === "pass" ? green("passes") : red("is refused, and the agent is told:");
    return [`${bold(command)} ${outcome}`, ...(reason ? [paragraph(reason, "  ")] : [])].join("\n");
  });
  return { title: "The agent's next calls meet the hook", parts };
}

const CHAPTERS = [
  importChapter,
  reportChapter,
  suggestChapter,
  replayChapter,
  labelChapter,
  enforceChapter,
  liveChapter,
];

function followUps({ kept }: DemoResult): NextStep[] {
  const own = [
    { command: commandLine("import"), purpose: "your own agents' past sessions" },
    { command: commandLine("report"), purpose: "then, in one of your projects" },
  ];
  if (!kept)
    return [...own, { command: commandLine("demo", "--keep"), purpose: "keep this history to explore" }];
  const command = `cd ${quote([kept.project])} && ${commandLine("replay", "--dir", kept.dir)}`;
  return [{ command, purpose: "explore the demo" }, ...own];
}

export function demoView(result: DemoResult): string {
  const chapters = CHAPTERS.map((chapterOf, index) => {
    const { title, parts } = chapterOf(result);
    return sections(bold(`── ${index + 1}. ${title} `.padEnd(screenWidth(), "─")), ...parts);
  });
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
