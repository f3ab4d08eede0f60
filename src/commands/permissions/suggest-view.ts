import type { AgentPermissions, LeftOut, PermissionsResult } from "../../permissions/suggest.schema.ts";
import { printableLines } from "../../base/printable.ts";
import { count, inWords, number } from "../../base/wording.ts";
import { rightAligned } from "../../view/findings.ts";
import { commandLine, emptyHistory, selectionFlags, type GivenFlags } from "../../view/selection.ts";
import { table } from "../../view/table.ts";
import { bold, dim, nextSteps, oneLine, paragraph, sections } from "../../view/text.ts";
import { changesView, diffLines } from "../shared/connections-view.ts";

const NAME_WIDTH = 44;

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

function namesOf(items: readonly { readonly name: string }[]): string {
  return inWords(
    items.map(({ name }) => oneLine(name, NAME_WIDTH)),
    "and",
    4,
  );
}

function leftOutLines(leftOut: readonly LeftOut[]): string {
  if (leftOut.length === 0) return "";
  const lines = groupBy(leftOut, ({ reason }) => reason).map(([reason, items]) =>
    paragraph(`${namesOf(items)}: ${reason}`, "  ", "    "),
  );
  return dim(["Frequent, but left out", ...lines].join("\n"));
}

function estimate({
  entries,
  promptsSaved,
  promptsOff,
  promptsRecorded,
  sessions,
}: AgentPermissions): string {
  const saved = `${promptsRecorded ? "about" : "up to"} ${count(promptsSaved, "prompt")}`;
  const sentences = [
    `${count(entries.length, "entry", "entries")} would have saved ${promptsSaved > 0 ? saved : "no prompts"} in ${count(sessions, "session")}.`,
    promptsSaved > 0 && !promptsRecorded && "That is an estimate: transcripts do not record prompts.",
    promptsOff > 0 &&
      `${count(promptsOff, "call that they allow was", "calls that they allow were")} made in a mode that did not ask.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function agentPart(permissions: AgentPermissions): string {
  const { project, agent, entries, caution = "", leftOut } = permissions;
  const title = bold(paragraph(`${project}, ${agent}`));
  if (entries.length === 0) {
    return sections(`${title}\nThere is no safe entry to add.`, leftOutLines(leftOut));
  }
  const rows = entries.map(({ name, calls, rejected, promptsSaved }) => [
    oneLine(name, NAME_WIDTH),
    number(calls),
    number(rejected),
    number(promptsSaved),
  ]);
  const reach = groupBy(entries, ({ alsoAllows }) => alsoAllows)
    .filter(([alsoAllows]) => alsoAllows !== "nothing")
    .map(([alsoAllows, items]) => paragraph(`${namesOf(items)}: ${alsoAllows}`, "  ", "    "));
  return sections(
    `${title}\n${paragraph(estimate(permissions))}`,
    table([{ title: "Allow" }, ...rightAligned("Calls", "Rejected", "Prompts saved")], rows),
    reach.length > 0 && ["What each also allows", ...reach].join("\n"),
    paragraph(caution),
    leftOutLines(leftOut),
  );
}

/** A change that was made shows its diff too, since the person did not type the entries. */
function changeLines(change: PermissionsResult["changes"][number], written: boolean): string {
  const shown = changesView([{ ...change, purpose: "permissions" }], written);
  return written ? [shown, ...diffLines(change.diff)].join("\n") : shown;
}

export function permissionsView(result: PermissionsResult, invocation: GivenFlags = {}): string {
  const { permissions, otherAgents, changes, written } = result;
  if (permissions.length + otherAgents.length === 0) return emptyHistory(result, invocation);
  const withEntries = permissions.filter(({ entries }) => entries.length > 0);
  const shown = result.projects.length > 1 && withEntries.length > 0 ? withEntries : permissions;
  return sections(
    ...shown.map(agentPart),
    otherAgents.length > 0 &&
      paragraph(`Entries are written for claude and codex only, not for ${inWords(otherAgents, "or", 10)}.`),
    ...(changes.length === 0
      ? withEntries.map(({ file, snippet }) => `For ${file}:\n${printableLines(snippet)}`)
      : []),
    ...changes.map((change) => changeLines(change, written)),
    changes.length > 0 &&
      paragraph(
        `${written ? "" : "Nothing was changed. "}hindcast's rules still apply to a call that is allowed.`,
      ),
    nextSteps(
      ...(changes.length > 0 && !written
        ? [
            {
              command: commandLine("suggest", "--permissions", ...selectionFlags(invocation), "--write"),
              purpose: "make these changes",
            },
          ]
        : []),
      {
        command: commandLine("replay", "--permissions", ...selectionFlags(invocation)),
        purpose: "what is still asked about",
      },
    ),
  );
}
