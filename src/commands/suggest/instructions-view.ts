import { count, inWords, number } from "../../base/wording.ts";
import { firingsOf } from "../../suggest/candidate.ts";
import type { StaleRule, Unread } from "../../suggest/instructions/instructions.schema.ts";
import type { InstructionsResult, Suggestion } from "../../suggest/suggest.schema.ts";
import { exampleLines, incidentNotes } from "../../view/examples.ts";
import { commandLine, projectFlag, selectionFlags, type GivenFlags } from "../../view/selection.ts";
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
import { staleSentence } from "./stale.ts";

type Flags = GivenFlags & { readonly all?: boolean };

const INDENT = "  ";
const HANGING = "    ";
const BROKEN_SHOWN = 5;
const UNREAD_SHOWN = 5;

export function instructionLines(suggestion: Suggestion, stored: boolean): string {
  const { id, sentence, evidence, undecided, instruction } = suggestion;
  const { reading = "", neverRan = 0, inForce = false } = instruction ?? {};
  const [example] = evidence.examples;
  const notes = [
    neverRan > 0 && `In ${number(neverRan)} of those, it had not run in the session at all.`,
    undecided > 0 && `${number(undecided)} could not be judged.`,
  ];
  return [
    `${bold(id)}  ${dim(inForce ? "(an instruction, in force)" : "(an instruction)")}`,
    paragraph([sentence, evidence.summary, ...notes].filter(Boolean).join(" "), INDENT),
    dim(paragraph(reading, INDENT)),
    ...(example ? [exampleLines(example, { stored, severalProjects: false }, incidentNotes(example))] : []),
  ].join("\n");
}

export function staleLines(stale: readonly StaleRule[]): string {
  const lines = stale.map((one) => paragraph(staleSentence(one), INDENT, HANGING));
  return lines.length === 0 ? "" : [yellow("Rules to look at again"), ...lines].join("\n");
}

function briefPart(title: string, suggestions: readonly Suggestion[]): string {
  const lines = suggestions.map((one) => {
    const { id, sentence, instruction } = one;
    const notes = [
      id,
      firingsOf(one) > 0 && count(firingsOf(one), "breach", "breaches"),
      instruction?.inForce && "in force",
    ];
    return paragraph(`${sentence.slice(0, -1)} (${notes.filter(Boolean).join(", ")})`, INDENT, HANGING);
  });
  return lines.length === 0 ? "" : [bold(title), ...lines].join("\n");
}

function unreadPart(unread: readonly Unread[], showsAll: boolean): string {
  if (unread.length === 0) return "";
  const shown = showsAll ? unread : unread.slice(0, UNREAD_SHOWN);
  const lineOf = ({ from, text }: Unread): string =>
    showsAll
      ? paragraph(`${from} ${text}`, INDENT, HANGING)
      : INDENT + oneLine(`${from} ${text}`, screenWidth() - INDENT.length);
  return [
    bold(`Not read: ${count(unread.length, "sentence")} in no form that hindcast knows`),
    ...shown.map(lineOf),
    ...(shown.length < unread.length
      ? [dim(`${INDENT}and ${number(unread.length - shown.length)} more: add --all`)]
      : []),
    paragraph(
      "Your own agent can draft rules for these, with the skill that `hindcast connect` installs.",
      INDENT,
    ),
  ].join("\n");
}

function projectPart(
  project: InstructionsResult["projects"][number],
  result: InstructionsResult,
  showsAll: boolean,
): string {
  const { name, files, stored, calls, sessions } = project;
  const isOwn = (one: { readonly project: string }): boolean => one.project === name;
  const own = result.suggestions.filter(isOwn);
  const broken = own.filter((one) => firingsOf(one) > 0);
  const inFull = showsAll ? own : broken.slice(0, BROKEN_SHOWN);
  const brief = own.filter((one) => !inFull.includes(one));
  const history =
    sessions > 0 ? `, replayed on ${count(calls, "call")} in ${count(sessions, "session")}` : "";
  return sections(
    files.length > 0 &&
      bold(paragraph(`${name}: ${count(own.length, "rule")} from ${inWords(files, "and")}${history}`)),
    ...inFull.map((one) => instructionLines(one, stored)),
    briefPart(
      "Also broken",
      brief.filter((one) => broken.includes(one)),
    ),
    briefPart(
      sessions > 0 ? "No breach seen" : "Not counted, since there is no history",
      brief.filter((one) => !broken.includes(one)),
    ),
    staleLines(result.stale.filter(isOwn)),
    unreadPart(result.unread.filter(isOwn), showsAll),
  );
}

function followUps({ suggestions, projects, out }: InstructionsResult, flags: Flags): NextStep[] {
  const first = suggestions.find(({ instruction }) => !instruction?.inForce);
  if (!first) return [];
  const here = flags.allProjects ? projectFlag(flags, first.project) : selectionFlags(flags);
  const gather = projects.some(({ sessions }) => sessions > 0)
    ? []
    : [{ command: commandLine("import"), purpose: "add past sessions, to count breaches" }];
  if (out !== undefined) {
    return [
      ...gather,
      { command: commandLine("replay", "--rules", out, ...here), purpose: "all that they would refuse" },
      { command: commandLine("rules", "add", first.id, "--from", out), purpose: "adopt one" },
    ];
  }
  return [
    ...gather,
    {
      command: commandLine("suggest", "--instructions", "--out", "suggested.yaml", ...here),
      purpose: "write them as rules",
    },
    ...(here.length === 0 ? [{ command: commandLine("rules", "add", first.id), purpose: "adopt one" }] : []),
  ];
}

export function instructionsView(result: InstructionsResult, flags: Flags): string {
  const none =
    result.projects.length === 0
      ? "No folder of these projects is on this machine. Run this in a project's folder, with that project's history alone."
      : "There is no instruction file here, such as AGENTS.md or CLAUDE.md.";
  const written = result.suggestions.filter(({ instruction }) => !instruction?.inForce).length;
  return sections(
    result.projects.every(({ files }) => files.length === 0) && paragraph(none),
    ...result.projects.map((project) => projectPart(project, result, flags.all === true)),
    result.out !== undefined &&
      paragraph(`Wrote ${result.out}: the project's rules, with ${count(written, "suggestion")}.`),
    nextSteps(...followUps(result, flags)),
  );
}
