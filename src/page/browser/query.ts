// Which calls the list shows. Any part of the page can lead there.
import type { Case, CaseKind } from "../data/types.ts";
import { entryOf } from "../../base/collections.ts";
import { printable } from "../../base/printable.ts";
import { FATE_WORDS } from "../../view/examples.ts";
import { h, type Child } from "./dom.ts";
import { model, result, rulesById } from "./model.ts";

/** A part of the history that a chart or a table pointed to. */
interface HistoryPart {
  readonly name: string;
  includes(found: Case): boolean;
}

export interface Query {
  readonly kind: CaseKind;
  readonly text?: string;
  readonly rule?: string;
  readonly fate?: string;
  readonly label?: string;
  readonly scope?: HistoryPart | undefined;
}

export const KINDS: Record<CaseKind, { readonly title: string; readonly total: number }> = {
  incident: { title: "Incidents", total: result.incidents },
  "newly-refused": { title: "Newly refused", total: result.newlyRefused },
  "newly-allowed": { title: "Newly allowed", total: result.newlyAllowed },
  "lost-right": { title: "Right refusals lost", total: result.labels.lostRight },
  "kept-wrong": { title: "Wrong refusals kept", total: result.labels.keptWrong },
  rejected: { title: "Uncaught rejections", total: result.rejections.uncaught },
  undecided: { title: "Undecided", total: result.undecided },
};

export const UNLABELLED = "unlabelled";

const searched = new Map<Case, string>();

function searchedText(found: Case): string {
  const { seq, tool, text, deed, feedback, project, agent, session, minute, fate, findings } = found;
  const rules = findings.flatMap(({ rule, witness }) => [rule, witness?.text]);
  const words = [
    `#${seq}`,
    tool,
    text,
    deed,
    feedback,
    project,
    agent,
    session,
    minute,
    fate && FATE_WORDS[fate],
  ];
  return printable([...words, ...rules].join(" ")).toLowerCase();
}

export function matching({ kind, text = "", rule, fate, label, scope }: Query): Case[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return model.cases.filter(
    (found) =>
      found.kind === kind &&
      (!rule || found.findings.some((finding) => finding.rule === rule)) &&
      (!fate || found.fate === fate) &&
      (!label || (found.label ?? UNLABELLED) === label) &&
      (!scope || scope.includes(found)) &&
      words.every((word) => entryOf(searched, found, () => searchedText(found)).includes(word)),
  );
}

/** How many such calls the history has and how many the page holds, for the rule where that is counted. */
export function extentOf({ kind, rule }: Query): { readonly total: number; readonly held: number } {
  const own = rulesById.get(rule ?? "");
  const total = kind === "incident" ? own?.incidents : kind === "undecided" ? own?.undecided : undefined;
  if (total !== undefined) return { total, held: matching({ kind, rule }).length };
  return { total: KINDS[kind].total, held: matching({ kind }).length };
}

export const CALLS_ID = "calls";
const requests = new EventTarget();

export function onQuery(show: (query: Query) => void): void {
  requests.addEventListener("query", (event) => show((event as CustomEvent<Query>).detail));
}

/** A real link, so that the browser moves the focus, and its Back button returns. */
export function callsLink(query: Query, ...children: Child[]): HTMLAnchorElement {
  const link = h("a", { href: `#${CALLS_ID}` }, children);
  link.addEventListener("click", () => requests.dispatchEvent(new CustomEvent("query", { detail: query })));
  return link;
}
