import { basename } from "node:path";
import { count, inWords, number } from "../../base/wording.ts";
import type { ImportedProject, ImportResult } from "../../import/result.schema.ts";
import { table } from "../../view/table.ts";
import {
  bold,
  dim,
  nextSteps,
  oneLine,
  paragraph,
  screenWidth,
  sections,
  yellow,
  type NextStep,
} from "../../view/text.ts";

const MOST_PROJECTS = 15;
const MOST_PROBLEMS = 10;
const MOST_NAMES = 3;
const NAME_WIDTH = 20;

function headline({ added, calls, files, from, to, agents }: ImportResult): string {
  const opening = added === 0 ? "Nothing new." : `Added ${count(added, "call")}.`;
  const whose = agents
    .map((one) => (agents.length > 1 ? `${one.title} ${number(one.files)}` : one.title))
    .join(", ");
  const days = [...new Set([from?.slice(0, 10), to?.slice(0, 10)])].join(" to ");
  const holds = `${count(files, "transcript")} (${whose}) ${files === 1 ? "holds" : "hold"} ${count(calls, "call")}`;
  return `${bold(opening)}\n${paragraph(`${holds}${days && `, ${days}`}.`)}`;
}

function folderOf({ path, exists }: ImportedProject): string {
  const note = exists ? "" : " (not here)";
  const room = Math.max(screenWidth() - NAME_WIDTH - 20 - note.length, 10);
  return oneLine(path.length > room ? `…${path.slice(1 - room)}` : path, room) + dim(note);
}

function projectTable(projects: readonly ImportedProject[]): string {
  const rows = projects
    .slice(0, MOST_PROJECTS)
    .map((project) => [
      oneLine(project.name, NAME_WIDTH),
      number(project.calls),
      number(project.added),
      folderOf(project),
    ]);
  const shown = table(
    [
      { title: "Project" },
      { title: "Calls", align: "right" },
      { title: "Added", align: "right" },
      { title: "Folder" },
    ],
    rows,
  );
  const more = projects.length - rows.length;
  return more === 0 ? shown : `${shown}\n${dim(`and ${count(more, "more project")}; --json lists them all`)}`;
}

function passedOverNote({ passedOver }: ImportResult): string | false {
  const names = [...new Set(passedOver.map((file) => basename(file)))];
  const more = names.length > MOST_NAMES ? " --json lists them all." : "";
  const held = count(passedOver.length, "file holds", "files hold");
  return passedOver.length > 0 && `${held} no session: ${inWords(names, "and", MOST_NAMES)}.${more}`;
}

function notes(result: ImportResult): string {
  const { rejected, skippedLines, unknownRecords, agents, added, keptElsewhere } = result;
  const sentences = [
    keptElsewhere > 0 &&
      `${count(keptElsewhere, "call stays", "calls stay")} in another project, since a session is stored only once. Reach it with --project NAME.`,
    passedOverNote(result),
    rejected > 0 && `${count(rejected, "call")} had been rejected by hand, which suggest learns from.`,
    skippedLines > 0 && `Skipped ${count(skippedLines, "line that is", "lines that are")} not JSON.`,
    unknownRecords > 0 && `Skipped ${count(unknownRecords, "record")} of unknown type.`,
    added > 0 &&
      agents.some(({ agent }) => agent === "claude") &&
      "Claude Code deletes transcripts after 30 days unless you raise its cleanupPeriodDays. What is imported stays.",
  ];
  return sentences.flatMap((sentence) => (sentence ? paragraph(sentence) : [])).join("\n");
}

function problemList({ problems }: ImportResult): string | false {
  const lines = problems
    .slice(0, MOST_PROBLEMS)
    .map(({ file, message }) => paragraph(`${file}: ${message}`, "  ", "    "));
  if (problems.length > MOST_PROBLEMS) lines.push(dim("  --json lists them all"));
  return (
    problems.length > 0 &&
    [yellow(`${count(problems.length, "file")} could not be read:`), ...lines].join("\n")
  );
}

function stepsAfter({ projects }: ImportResult): NextStep[] {
  const flag = projects.some(({ current }) => current) ? "" : " --all-projects";
  return [
    { command: `hindcast report${flag}`, purpose: "what the rules would have refused" },
    { command: `hindcast suggest${flag}`, purpose: "rules that fit this history" },
  ];
}

export function importView(result: ImportResult, paths: readonly string[]): string {
  if (result.files === 0) {
    return sections(
      paragraph(`There is no history in ${paths.join(", ") || "the folders where agents keep it"}.`),
      notes(result),
      nextSteps(
        { command: "hindcast import PATH", purpose: "transcripts that are kept elsewhere" },
        { command: "hindcast connect", purpose: "record from now on" },
      ),
    );
  }
  return sections(
    headline(result),
    result.projects.length > 0 && projectTable(result.projects),
    notes(result),
    problemList(result),
    nextSteps(...stepsAfter(result)),
  );
}
