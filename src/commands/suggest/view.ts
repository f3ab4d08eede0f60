import { firingsOf, type SuggestionKind } from "../../suggest/candidate.ts";
import { ENOUGH } from "../../suggest/sample.ts";
import type { MinedProject, Suggestion, SuggestResult } from "../../suggest/suggest.schema.ts";
import { count, inWords, number } from "../../base/wording.ts";
import { exampleLines, incidentNotes } from "../../view/examples.ts";
import {
  commandLine,
  emptyHistory,
  projectFlag,
  selectionFlags,
  type GivenFlags,
} from "../../view/selection.ts";
import { bold, dim, nextSteps, paragraph, sections, type NextStep } from "../../view/text.ts";
import { instructionLines, staleLines } from "./instructions-view.ts";

const KIND_WORDS: Record<Exclude<SuggestionKind, "instruction">, string> = {
  exception: "an exception, from your labels",
  rejected: "something that you turn down",
  order: "a habit",
  library: "from the library",
  "closed-set": "what this project uses",
  ceiling: "a ceiling",
};

const INDENT = "  ";
const INSTRUCTIONS_SHOWN = 3;

function replayCount({ refused, sentBack, undecided, sessions }: Suggestion): string {
  const deeds = [
    ...(refused > 0 || sentBack === 0 ? [`${count(refused, "call")} refused`] : []),
    ...(sentBack > 0 ? [`${count(sentBack, "turn")} sent back`] : []),
  ];
  const where = sessions > 0 ? ` in ${count(sessions, "session")}` : "";
  return `Replay: ${deeds.join(" and ")}${where}${undecided > 0 ? `, ${number(undecided)} undecided` : ""}.`;
}

export function suggestionLines(suggestion: Suggestion, stored: boolean): string {
  const { id, kind, sentence, evidence, forUserFile } = suggestion;
  if (kind === "instruction") return instructionLines(suggestion, stored);
  const note = forUserFile ? " The rule is in your own file, so the exception has to go there." : "";
  const examples = kind === "exception" ? [] : evidence.examples;
  const example = examples.find(({ feedback }) => feedback) ?? examples[0];
  const shown = example && exampleLines(example, { stored, severalProjects: false }, incidentNotes(example));
  return [
    `${bold(id)}  ${dim(`(${KIND_WORDS[kind]})`)}`,
    paragraph(sentence + note, INDENT),
    paragraph(`${evidence.summary} ${replayCount(suggestion)}`, INDENT),
    ...(shown ? [shown] : []),
  ].join("\n");
}

/** It never fired, and would be offered to any project. */
function isGeneric(suggestion: Suggestion): boolean {
  return (suggestion.kind === "library" || suggestion.kind === "ceiling") && firingsOf(suggestion) === 0;
}

/** The instructions that were broken most, and then the rules from the history. The rest take one line each. */
function suggestionParts(own: readonly Suggestion[], stored: boolean, showsAll: boolean): (string | false)[] {
  const instructed = own.filter(({ kind }) => kind === "instruction");
  const broken = instructed
    .filter((one) => firingsOf(one) > 0)
    .slice(0, showsAll ? undefined : INSTRUCTIONS_SHOWN);
  const generic = showsAll ? [] : own.filter(isGeneric);
  const mined = own.filter((one) => one.kind !== "instruction" && !generic.includes(one));
  const rest = instructed.length - broken.length;
  const more = broken.length > 0 ? "more " : "";
  return [
    ...broken.map((suggestion) => suggestionLines(suggestion, stored)),
    rest > 0 &&
      paragraph(`The instruction files give ${count(rest, `${more}rule`)}: add --instructions to see them.`),
    ...mined.map((suggestion) => suggestionLines(suggestion, stored)),
    generic.length > 0 &&
      paragraph(
        `Never fired, so free to adopt: ${inWords(
          generic.map(({ id }) => id),
          "and",
          Infinity,
        )}.`,
      ),
  ];
}

function projectPart(project: MinedProject, result: SuggestResult, showsAll: boolean): string {
  const { name, calls, sessions, earlierSessions, laterSessions, thin, stored } = project;
  const own = result.suggestions.filter((suggestion) => suggestion.project === name);
  const needed = `${count(ENOUGH.sessions, "session")} and ${count(ENOUGH.calls, "call")}`;
  const method = thin
    ? `That is too little history to tell a habit from an accident: it takes at least ${needed}.`
    : `Mined on ${count(earlierSessions, "earlier session")} and checked on the latest ${number(laterSessions)}.`;
  return sections(
    `${bold(paragraph(`${name}: ${count(calls, "call")} in ${count(sessions, "session")}`))}\n${paragraph(method)}`,
    ...suggestionParts(own, stored, showsAll),
    own.length === 0 && !thin && "Nothing here is both new and well borne out.",
  );
}

function followUps({ suggestions, more, out, projects }: SuggestResult, invocation: GivenFlags): NextStep[] {
  const [first] = suggestions;
  const where = selectionFlags(invocation);
  const rest =
    more > 0 ? [{ command: commandLine("suggest", "--all", ...where), purpose: `${more} more` }] : [];
  if (!first) {
    const gather = { command: commandLine("import"), purpose: "add past sessions" };
    return projects.some(({ thin }) => !thin) ? rest : [gather];
  }
  const isForSeveral = suggestions.some(({ project }) => project !== first.project);
  if (isForSeveral && invocation.from?.length) {
    const store = {
      command: commandLine("import", ...invocation.from),
      purpose: "then suggest --out in a project",
    };
    return [store, ...rest];
  }
  const here = invocation.allProjects ? projectFlag(invocation, first.project) : where;
  if (out === undefined) {
    const write = {
      command: commandLine("suggest", "--out", "suggested.yaml", ...here),
      purpose: "write them as rules",
    };
    const adopt = { command: commandLine("rules", "add", first.id), purpose: "adopt one" };
    return [write, ...(where.length === 0 ? [adopt] : []), ...rest];
  }
  const scope = first.forUserFile ? ["--user"] : [];
  return [
    { command: commandLine("replay", "--rules", out, ...here), purpose: "all that they would refuse" },
    { command: commandLine("rules", "add", first.id, "--from", out, ...scope), purpose: "adopt one" },
  ];
}

export function suggestView(
  result: SuggestResult,
  invocation: GivenFlags & { readonly all?: boolean } = {},
): string {
  const stale = staleLines(result.stale ?? []);
  const active = result.projects.filter(({ sessions }) => sessions > 0);
  if (active.length === 0)
    return sections(
      ...suggestionParts(result.suggestions, false, false),
      stale,
      emptyHistory(result, invocation),
    );
  const hasFindings = ({ name, thin }: MinedProject): boolean =>
    !thin || result.suggestions.some(({ project }) => project === name);
  const listed = active.length === 1 ? active : active.filter(hasFindings);
  const thin = active.length - listed.length;
  return sections(
    ...listed.map((project) => projectPart(project, result, invocation.all === true)),
    stale,
    thin > 0 &&
      paragraph(
        `${count(thin, "project has", "projects have")} too little history to tell a habit from an accident.`,
      ),
    result.out !== undefined &&
      paragraph(
        `Wrote ${result.out}: the project's rules, with ${count(result.suggestions.length, "suggestion")}.`,
      ),
    nextSteps(...followUps(result, invocation)),
  );
}
