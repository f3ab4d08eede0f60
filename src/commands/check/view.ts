import { count } from "../../base/wording.ts";
import type { Check, CheckedRule, CheckedStep } from "./result.schema.ts";
import { actionLines } from "../explain/view.ts";
import { reasoningLines } from "../shared/reasoning-view.ts";
import { commandLine, replayStep, rulesFlag, type GivenFlags } from "../../view/selection.ts";
import {
  bold,
  dim,
  green,
  nextSteps,
  oneLine,
  paragraph,
  red,
  screenWidth,
  sections,
  yellow,
} from "../../view/text.ts";

function answerOf({
  answer,
  fired,
  undecided,
}: CheckedStep): [word: string, style: (text: string) => string] {
  if (answer === undefined) return ["", dim];
  if (answer !== "pass") return [` (${answer})`, red];
  if (fired.length > 0) return [" (pass, only observing)", yellow];
  return undecided.length > 0 ? [" (pass, undecided)", yellow] : [" (pass)", green];
}

function ruleLines(rule: CheckedRule, step: CheckedStep, number: number): string {
  const { enforced, earlierStep } = rule;
  const action = enforced ? rule.action : `${rule.action}, only observing`;
  const earlier = earlierStep === undefined || earlierStep === number ? "" : ` See step ${earlierStep}.`;
  return reasoningLines({ ...rule, action, reason: rule.reason + earlier }, step.actions.length);
}

function stepLines(step: CheckedStep, index: number): string {
  const [word, style] = answerOf(step);
  const lead = `Step ${index + 1}${word}: `;
  const heading = style(lead) + bold(oneLine(step.text, screenWidth() - lead.length));
  const rules = step.rules.map((rule) => ruleLines(rule, step, index + 1));
  return [heading, ...actionLines(step), ...rules].join("\n");
}

function summary({ rules, refused, undecided, steps }: Check): string {
  const judged = steps.filter((step) => step.answer !== undefined).length;
  const doubts = undecided > 0 ? `, ${undecided} undecided` : "";
  return paragraph(
    `${refused} of ${count(judged, "step")} refused${doubts}, under ${count(rules, "rule")}. Nothing was run or stored.`,
  );
}

export function checkView(result: Check, invocation: GivenFlags): string {
  const flags = rulesFlag(invocation);
  return sections(
    ...result.steps.map(stepLines),
    summary(result),
    nextSteps(replayStep(invocation), {
      command: commandLine("rules", "list", ...flags),
      purpose: "the rules that judged this",
    }),
  );
}
