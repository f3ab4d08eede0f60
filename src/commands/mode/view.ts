import type { EnforcePreview, ModeResult } from "./result.schema.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { adviceText, fields, firedRules, ruleTable, summaryRows } from "../../view/findings.ts";
import { coverage, replayStep } from "../../view/selection.ts";
import { bold, nextSteps, paragraph, sections, yellow, type NextStep } from "../../view/text.ts";

const MEANING: Record<Mode, string> = {
  observe: "Calls are recorded, and only rules marked `mode: enforce` block.",
  enforce: "Calls are recorded, and every rule blocks unless it is marked `mode: observe` or `off`.",
  off: "Nothing is recorded and nothing is blocked.",
};

const WHOSE: Record<ModeResult["from"], string> = {
  project: "this project's setting",
  user: "your setting",
  default: "the default",
};

export function previewView({ preview, previewProblem }: EnforcePreview): string {
  if (!preview) return yellow(paragraph(`The last 30 days could not be replayed. ${previewProblem}`));
  if (preview.sessions === 0)
    return paragraph("No calls are recorded for the last 30 days, so the rules are untried.");
  const toFix = firedRules(preview)
    .filter(({ recommendation }) => recommendation.advice === "fix")
    .map((rule) => yellow(paragraph(`${rule.id}: ${adviceText(rule)}`, "", "  ")));
  return sections(
    `What enforcing would have refused in the last 30 days\n${coverage(preview)}`,
    fields(summaryRows(preview)),
    ruleTable(preview),
    toFix.join("\n"),
  );
}

function followUps({ mode, from }: ModeResult): NextStep[] {
  const scope = from === "project" ? " --project" : "";
  if (mode === "off") return [{ command: `hindcast mode observe${scope}`, purpose: "record again" }];
  if (mode === "observe") return [replayStep()];
  return [
    { command: "hindcast review --follow --refused", purpose: "watch refusals as they happen" },
    { command: `hindcast mode observe${scope}`, purpose: "stop blocking" },
  ];
}

export function modeView(result: ModeResult): string {
  const { mode, from, userMode, changed } = result;
  const isOverridden = changed === "user" && from === "project" && mode !== userMode;
  return sections(
    `${bold(mode)} (${WHOSE[from]}${changed && !isOverridden ? ", from the next call" : ""})\n${paragraph(MEANING[mode])}`,
    isOverridden &&
      yellow(
        paragraph(
          `Your mode is now ${userMode}, but this project's own wins here; \`hindcast mode --project --unset\` removes it.`,
        ),
      ),
    nextSteps(...followUps(result)),
  );
}
