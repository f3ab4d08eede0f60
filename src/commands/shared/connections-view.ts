// The parts that the views of connect, disconnect and status share.
import { homedir } from "node:os";
import type { AgentConnection, ShownChange } from "../../connect/connection.schema.ts";
import { printable } from "../../base/printable.ts";
import { count } from "../../base/wording.ts";
import { someOf } from "../../view/selection.ts";
import { bold, cyan, dim, green, paragraph, red, yellow } from "../../view/text.ts";

const STATE_STYLES: Record<AgentConnection["state"], (text: string) => string> = {
  wired: green,
  manual: green,
  partial: yellow,
  "awaiting trust": yellow,
  "switched off": red,
  broken: red,
  "not connected": dim,
};

/** Paths in the text, from `~`. */
export function shortened(text: string): string {
  const home = homedir().replace(/\/$/, "");
  return printable(home ? ` ${text}`.replaceAll(` ${home}/`, " ~/").slice(1) : text);
}

export function notesView(notes: readonly string[], indent = ""): string {
  return notes.map((note) => paragraph(shortened(note), indent)).join("\n");
}

export function blockingSentence(mode: string, enforced: readonly string[]): string {
  if (mode === "off") return "Nothing is recorded or blocked.";
  if (enforced.length === 0) return "Nothing is blocked.";
  return `${count(enforced.length, "rule blocks", "rules block")} calls: ${someOf(enforced)}.`;
}

export function connectionView(
  connection: AgentConnection,
  state: string,
  facts: readonly string[] = [],
): string {
  const { title, scope, file, coverage, manualSteps, problems, notes } = connection;
  const rows = coverage.map(
    (row) => `  ${row.tools.padEnd(12)}${row.note ? `${row.state.padEnd(13)}${dim(row.note)}` : row.state}`,
  );
  const flagged = (label: string, text: string): string =>
    paragraph(`${label}: ${shortened(text)}`, "  ", "    ");
  return [
    `${bold(title)}  ${STATE_STYLES[connection.state](state)}  ${dim(`${scope}, ${shortened(file)}`)}`,
    ...facts.map((fact) => `  ${fact}`),
    ...rows,
    ...problems.map((problem) => red(flagged("Problem", problem))),
    ...manualSteps.map((step) => yellow(flagged("Your step", step))),
    ...notes.map((note) => dim(notesView([note], "  "))),
  ].join("\n");
}

const DONE = { create: "Created", update: "Updated", remove: "Removed" };

function diffLine(line: string): string {
  const shown = printable(line.replaceAll("\t", "    "));
  if (line.startsWith("+")) return green(shown);
  if (line.startsWith("-")) return red(shown);
  return line.startsWith("@@") ? cyan(shown) : shown;
}

/** Most events get the same line, so it is shown once and the others are named. */
export function diffLines(diff: string): string[] {
  const runs: { line: string; rest?: string; repeats: string[] }[] = [];
  for (const line of diff.split("\n")) {
    const [, sign, event, entry] = /^([+-])\s*"(\w+)": (\[.*hindcast-hook.*\]),?$/.exec(line) ?? [];
    const rest = entry && `${sign}${entry}`;
    const last = runs.at(-1);
    if (event && last && last.rest === rest) last.repeats.push(event);
    else runs.push({ line, rest, repeats: [] });
  }
  return runs.flatMap(({ line, repeats }) => {
    const margin = `${line[0]}      `;
    const named =
      repeats.length > 0 ? paragraph(`… and the same for ${repeats.join(", ")}`, margin).split("\n") : [];
    return [line, ...named].map(diffLine);
  });
}

/** What was done is a list. What would be done is a diff, but for the long files that are wholly hindcast's. */
export function changesView(changes: readonly ShownChange[], isDone: boolean): string {
  const parts = changes.map(({ action, file, purpose, diff }) => {
    if (isDone) return `${DONE[action]} ${shortened(file)} ${dim(`(${purpose})`)}`;
    const heading = `${bold(`Would ${action} ${shortened(file)}`)} ${dim(`(${purpose})`)}`;
    return purpose === "plugin" || purpose === "skill" ? heading : [heading, ...diffLines(diff)].join("\n");
  });
  return parts.join(isDone ? "\n" : "\n\n");
}
