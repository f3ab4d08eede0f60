import { count, inWords, number, percent } from "../../base/wording.ts";
import type { ListFileResult, PermissionsReplay, ReplayedEntry } from "../../permissions/replay.schema.ts";
import type { StepExample } from "../../replay/replay.schema.ts";
import { callLine } from "../../view/examples.ts";
import { fields, rightAligned } from "../../view/findings.ts";
import {
  commandLine,
  emptyHistory,
  rulesFlag,
  selectionFlags,
  type GivenFlags,
} from "../../view/selection.ts";
import { table } from "../../view/table.ts";
import {
  bold,
  dim,
  nextSteps,
  oneLine,
  paragraph,
  red,
  screenWidth,
  sections,
  yellow,
} from "../../view/text.ts";
import { shortened } from "../shared/connections-view.ts";

const ROWS_SHOWN = 8;
const NAMES_SHOWN = 6;
const NAME_WIDTH = 56;

/** The most urgent first. */
const FINDINGS: Partial<Record<ReplayedEntry["advice"], string>> = {
  "holds-secret": "Holds a secret",
  "too-wide": "Too wide",
  malformed: "Does less than it seems to",
  shadowed: "Shadowed",
};

/** A path within the current folder is given from there. */
export function fileName(file: string): string {
  return shortened(file.replace(`${process.cwd()}/`, ""));
}

export function problemLines(files: readonly ListFileResult[]): string {
  const lines = files.flatMap(({ file, problem }) =>
    problem ? red(paragraph(`${fileName(file)}: ${problem}`)) : [],
  );
  return lines.join("\n");
}

function exampleRows(examples: readonly StepExample[], indent: string): string[] {
  return examples.map((example) => indent + callLine(example, screenWidth() - indent.length));
}

function findingLines({ entry, list, file, calls, reason = "", examples = [] }: ReplayedEntry): string {
  const facts = [list, ...(calls > 0 ? [count(calls, "call")] : []), fileName(file)].join(", ");
  return [
    `  ${yellow(oneLine(entry, screenWidth() - 2))}`,
    paragraph(shortened(reason), "    "),
    ...exampleRows(examples, "    "),
    dim(paragraph(facts, "    ")),
  ].join("\n");
}

/** The entries of a file that the agent ignores are left out: its problem is said once. */
function findings({ entries, files }: PermissionsReplay): string[] {
  const problems = files.map(({ problem }) => problem);
  return Object.entries(FINDINGS).map(([advice, title]) => {
    const found = entries.filter((entry) => entry.advice === advice && !problems.includes(entry.reason));
    const more =
      found.length > ROWS_SHOWN ? [dim(`  and ${number(found.length - ROWS_SHOWN)} more; see --json`)] : [];
    const lines = found
      .toSorted((a, b) => b.calls - a.calls)
      .slice(0, ROWS_SHOWN)
      .map(findingLines);
    return found.length === 0
      ? ""
      : [bold(`${title}: ${number(found.length)}`), ...lines, ...more].join("\n");
  });
}

function answerRows({
  calls,
  allowed,
  asked,
  denied,
  unavoidable,
  promptsOff,
  notJudged,
}: PermissionsReplay): string {
  const share = (part: number): string => `${number(part)} (${percent(part, calls)})`;
  const notes = [
    `${share(asked)}, an estimate for the agent's default mode`,
    unavoidable > 0 && `${number(unavoidable)} of them whatever is allowed`,
    promptsOff > 0 && `${number(promptsOff)} of them were made in a mode that did not ask`,
  ];
  return fields([
    ["Allowed", share(allowed)],
    ["Asked", notes.filter(Boolean).join("\n")],
    ["Denied", share(denied)],
    ["Not judged", notJudged > 0 && `${number(notJudged)}: other agents' calls, PowerShell, or erased`],
  ]);
}

function changeLists({ changes }: PermissionsReplay): string[] {
  if (!changes) return [];
  const lists = [
    ["Newly allowed", changes.newlyAllowed],
    ["Newly asked", changes.newlyAsked],
    ["Newly denied", changes.newlyDenied],
  ] as const;
  const shown = lists
    .filter(([, { calls }]) => calls > 0)
    .map(([title, { calls, examples }]) =>
      [bold(`${title}: ${number(calls)}`), ...exampleRows(examples, "  ")].join("\n"),
    );
  return shown.length > 0 ? shown : ["No call gets another answer than under the lists in force."];
}

function usedTable({ entries }: PermissionsReplay): string {
  const used = entries.filter(({ calls }) => calls > 0).sort((a, b) => b.calls - a.calls);
  const rows = used
    .slice(0, ROWS_SHOWN)
    .map(({ entry, list, calls }) => [oneLine(entry, NAME_WIDTH), list, number(calls)]);
  const more = used.length > ROWS_SHOWN ? dim(`\nand ${number(used.length - ROWS_SHOWN)} more`) : "";
  return used.length === 0
    ? ""
    : table([{ title: "Entry" }, { title: "List" }, ...rightAligned("Calls decided")], rows) + more;
}

function unusedLines({ entries }: PermissionsReplay): string {
  const unused = entries.filter(({ advice }) => advice === "unused");
  const allows = unused.filter(({ list }) => list === "allow");
  const names = inWords(
    allows.map(({ entry }) => oneLine(entry, NAME_WIDTH)),
    "and",
    NAMES_SHOWN,
  );
  const guards = unused.length - allows.length;
  return [
    allows.length > 0 &&
      paragraph(`No call here needed ${count(allows.length, "allow entry", "allow entries")}: ${names}.`),
    guards > 0 &&
      paragraph(
        `No call here met ${count(guards, "ask or deny entry", "ask or deny entries")}, which is no reason to remove a guard.`,
      ),
  ]
    .filter(Boolean)
    .join("\n");
}

function causeTable(title: string, causes: PermissionsReplay["lacking"]): string {
  const rows = causes
    .slice(0, ROWS_SHOWN)
    .map(({ name, calls }) => [oneLine(name, NAME_WIDTH), number(calls)]);
  return rows.length === 0 ? "" : table([{ title }, ...rightAligned("Calls")], rows);
}

function heading({ projects, calls, files }: PermissionsReplay): string {
  const active = projects.filter((project) => project.calls > 0);
  const name = active.length === 1 ? active[0]?.name : count(active.length, "project");
  const lists = files
    .filter(({ entries }) => entries > 0)
    .map(({ file, entries }) => `${fileName(file)} (${count(entries, "entry", "entries")})`);
  const title = bold(paragraph(`${name}: ${count(calls, "call")} under the agents' own permission lists`));
  return `${title}\n${paragraph(lists.length > 0 ? `From ${inWords(lists, "and")}.` : "No list has an entry, so only what is built into the agents applies.")}`;
}

export function permissionsReplayView(result: PermissionsReplay, invocation: GivenFlags): string {
  const hasCalls = result.calls + result.notJudged > 0;
  const suggestion = {
    command: commandLine("suggest", "--permissions", ...selectionFlags(invocation)),
    purpose: "safe entries for fewer prompts",
  };
  const check = {
    command: commandLine("check", "--permissions", ...rulesFlag(invocation), "git push"),
    purpose: "the answer to one command",
  };
  return sections(
    hasCalls ? heading(result) : emptyHistory(result, invocation),
    problemLines(result.files),
    hasCalls && answerRows(result),
    ...(hasCalls ? changeLists(result) : []),
    ...findings(result),
    usedTable(result),
    unusedLines(result),
    causeTable("Asked for lack of an entry", result.lacking),
    causeTable("Asked whatever is allowed", result.obstacles),
    nextSteps(...(result.lacking.length > 0 ? [suggestion] : []), check),
  );
}
