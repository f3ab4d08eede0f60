import { count, number } from "../../base/wording.ts";
import type { Difference, ProjectVerification, Verification } from "../../store/verify.schema.ts";
import { green, nextSteps, paragraph, red, sections, yellow, type NextStep } from "../../view/text.ts";

function answerText({ answer, fired }: Difference["recorded"]): string {
  return fired.length > 0 ? `${answer} (${fired.join(", ")})` : answer;
}

function differenceLines({ different, differences }: ProjectVerification): string[] {
  if (different === 0) return [];
  const heading = `${count(different, "answer")} would be different today. That is no tampering: the events are untouched, and this release reads them in another way.`;
  const lines = differences.map(({ seq, recorded, derived, recordedBy }) =>
    paragraph(
      `${seq}: ${answerText(recorded)} by ${recordedBy}, now ${answerText(derived)}`,
      "    ",
      "      ",
    ),
  );
  return [yellow(paragraph(heading, "  ")), ...lines];
}

function projectText(result: ProjectVerification): string {
  const { project, problem, events, erased, reproduced, unverifiable, pinnedSeq } = result;
  if (problem) return red(paragraph(`${project}: ${problem.message}`));
  const facts = [
    `${count(reproduced, "live answer")} derived again with the same result.`,
    ...(erased > 0 ? [`${count(erased, "payload")} erased on request.`] : []),
    ...(unverifiable > 0
      ? [
          `${count(unverifiable, "answer")} cannot be derived again: erased, resting on what was erased, given while the log was out of reach, or never judged.`,
        ]
      : []),
    ...(pinnedSeq === undefined
      ? []
      : [`The pinned head is event ${number(pinnedSeq)}, and nothing up to it has changed.`]),
  ];
  return [
    green(paragraph(`${project}: the chain of ${count(events, "event")} is whole.`)),
    ...facts.map((fact) => paragraph(fact, "  ")),
    ...differenceLines(result),
    `  Head: ${result.head}`,
  ].join("\n");
}

function stepsAfter({ ok, projects }: Verification): NextStep[] {
  const seq = projects[0]?.differences[0]?.seq;
  if (!ok) return [{ command: "hindcast export > events.jsonl", purpose: "save what can be read" }];
  return [
    ...(seq === undefined ? [] : [{ command: `hindcast explain ${seq}`, purpose: "see today's reasoning" }]),
    { command: "hindcast verify --pin HEAD", purpose: "later, with this head kept elsewhere" },
  ];
}

export function verifyView(result: Verification): string {
  if (result.projects.length === 0) {
    return paragraph(
      result.problem?.message ??
        "Nothing is recorded for this project yet; run `hindcast import` or `hindcast connect`.",
    );
  }
  return sections(...result.projects.map(projectText), nextSteps(...stepsAfter(result)));
}
