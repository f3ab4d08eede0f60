import type { LabelResult, OpenIncident, OpenIncidents } from "./result.schema.ts";
import type { Judgement } from "../../event/vocabulary.ts";
import { count, number } from "../../base/wording.ts";
import {
  callLine,
  exampleLines,
  feedbackLine,
  incidentNotes,
  placeOf,
  witnessLine,
} from "../../view/examples.ts";
import { namingOf } from "../../view/findings.ts";
import {
  callCommand,
  commandLine,
  emptyHistory,
  rulesFlag,
  selectionFlags,
  type GivenFlags,
  suggestStep,
} from "../../view/selection.ts";
import {
  bold,
  dim,
  green,
  red,
  nextSteps,
  oneLine,
  paragraph,
  screenWidth,
  sections,
  type NextStep,
} from "../../view/text.ts";
import { wholeText } from "../../view/whole-text.ts";

const LISTED = 20;
const CARD_LINES = 12;

function replayStep(invocation: GivenFlags): NextStep {
  const command = commandLine("replay", ...selectionFlags(invocation), ...rulesFlag(invocation));
  return { command, purpose: "each rule's advice, with your labels" };
}

export function labelView(result: LabelResult, invocation: GivenFlags = {}): string {
  const { seq, judgement, previous, rules } = result;
  const was = previous && previous !== judgement ? ` (it was ${previous})` : "";
  const meaning = judgement === "right" ? "it should be refused" : "it should go through";
  const now = rules.length > 0 ? `It is refused by ${rules.join(", ")}.` : "No rule refuses it now.";
  const agrees = rules.length > 0 === (judgement === "right");
  return sections(
    [
      `#${seq} is labelled ${bold(judgement)}${was}: ${meaning}.`,
      `  ${callLine(result, screenWidth() - 2)}`,
      paragraph(now),
    ].join("\n"),
    nextSteps(replayStep(invocation), ...(agrees ? [] : [suggestStep(invocation)])),
  );
}

/** In place of the walk, where there is no keyboard or nothing to judge. */
export function openIncidentsView(open: OpenIncidents, invocation: GivenFlags = {}): string {
  const { incidents, more } = open;
  if (open.projects.every((project) => project.sessions === 0)) return emptyHistory(open, invocation);
  const [first] = incidents;
  if (!first) return sections("No incident is waiting for a label.", nextSteps(replayStep(invocation)));
  const lines = incidents
    .slice(0, LISTED)
    .map((incident) =>
      exampleLines(incident, namingOf(open), [
        ...incident.rules.map(({ id }) => id),
        ...incidentNotes(incident),
      ]),
    );
  const title = `${more ? "Over " : ""}${count(incidents.length, "incident")} without a label`;
  const labelled = (judgement: Judgement): string =>
    callCommand(invocation, first.project, "label", first.seq, judgement);
  return sections(
    [bold(incidents.length > LISTED ? `${title}; the latest ${LISTED}` : title), ...lines].join("\n"),
    nextSteps(
      { command: labelled("right"), purpose: "it should be refused" },
      { command: labelled("wrong"), purpose: "it should go through" },
    ),
  );
}

/** One incident of the walk. */
export function incidentCard(open: OpenIncidents, incident: OpenIncident, place: number): string {
  const { deed, witness, feedback, rules } = incident;
  const progress = `── ${number(place)} of ${number(open.incidents.length)}${open.more ? "+" : ""} `;
  const width = screenWidth() - 2;
  const facts = [
    deed && `  ${oneLine(deed, width)}`,
    witness && `  ${witnessLine(witness, incident.seq, true, width)}`,
    feedback && `  ${feedbackLine(feedback, width)}`,
    dim(
      paragraph(
        [...placeOf(incident, namingOf(open)), incident.agent, ...incidentNotes(incident)].join(", "),
        "  ",
      ),
    ),
  ];
  return sections(
    [
      dim(progress.padEnd(screenWidth(), "─")),
      ...rules.map(({ id, why }) => `${bold(paragraph(id))}\n${paragraph(why)}`),
    ].join("\n"),
    wholeText(incident, CARD_LINES),
    facts.filter(Boolean).join("\n"),
  );
}

export function walkQuestion(earlier: Judgement | undefined): string {
  const keys = ["right", "wrong", "skip", "back", "explain", "quit"].map(
    (word) => `[${bold(word.charAt(0))}]${word.slice(1)}`,
  );
  return `Is refusing this right?${earlier ? ` You said ${earlier}.` : ""}\n${keys.join("  ")} > `;
}

export function walkAnswer(choice: string): string {
  if (choice === "right") return green(choice);
  return choice === "wrong" ? red(choice) : choice;
}

export function walkSummary(judgements: readonly Judgement[], total: number, invocation: GivenFlags): string {
  const wrong = judgements.filter((judgement) => judgement === "wrong").length;
  const summary = `Labelled ${number(judgements.length)} of ${number(total)}: ${number(judgements.length - wrong)} right, ${number(wrong)} wrong.`;
  return sections(
    summary,
    nextSteps(replayStep(invocation), ...(wrong > 0 ? [suggestStep(invocation)] : [])),
  );
}
