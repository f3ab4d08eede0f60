import type { ConnectResult, DisconnectResult } from "../../connect/connection.schema.ts";
import {
  blockingSentence,
  changesView,
  connectionView,
  notesView,
  shortened,
} from "../shared/connections-view.ts";
import { bold, nextSteps, paragraph, sections } from "../../view/text.ts";

export function connectView(result: ConnectResult): string {
  const { written, scope, mode, enforced, connections, changes, notes } = result;
  const isPending = !written && changes.length > 0;
  const where = scope === "user" ? "you, in every project" : "this project";
  return sections(
    changesView(changes, written) || "No file needs a change.",
    ...connections.map((each) => connectionView(each, isPending ? `would be ${each.state}` : each.state)),
    paragraph(`Scope: ${where}. Mode: ${mode}. ${blockingSentence(mode, enforced)}`),
    notesView(notes),
    written &&
      changes.some(({ purpose }) => purpose === "hooks" || purpose === "plugin") &&
      "Agents that are running now may need a restart.",
    !written && bold("This was a dry run: nothing was changed."),
    nextSteps(...result.next),
  );
}

/** Only the text, so that one agent's can be sent straight to a file. */
export function entriesView({ entries }: ConnectResult): string {
  const several = entries.length > 1;
  return sections(
    ...entries.map(({ file, text }) => (several ? `# ${shortened(file)}\n` : "") + text.trimEnd()),
  );
}

const MANAGED_ADVICE = [
  "No setting of a user or a project switches a managed hook off. Each user keeps their own rules, log and, unless --enforce pinned it, mode.",
  "For a user who has never run `hindcast connect`, the entry starts this Node and this copy of hindcast: install both at these paths, where every user can read them.",
];

export function entriesAdvice({ entries, scope }: ConnectResult): string {
  const files = entries.map(({ file }) => file).join(", ");
  return notesView([
    `Merge this into ${files}, then run \`hindcast status\`.`,
    ...(scope === "managed" ? MANAGED_ADVICE : []),
  ]);
}

export function disconnectView(result: DisconnectResult): string {
  const { written, scope, disconnected, changes, home, notes } = result;
  const verb = written ? "Disconnected" : "Would disconnect";
  return sections(
    changesView(changes, written),
    disconnected.length > 0
      ? notesView([`${verb} ${disconnected.join(", ")} at ${scope} scope. Your records stay in ${home}.`])
      : `Nothing to disconnect at ${scope} scope.`,
    notesView(notes),
    nextSteps(...result.next),
  );
}
