import type { Case, CaseKind } from "../data/types.ts";
import { count, number } from "../../base/wording.ts";
import { FATE_WORDS } from "../../view/examples.ts";
import { caseList } from "./case.ts";
import { button, fill, h, prose, section, spoken, switcher, type Child } from "./dom.ts";
import { paged } from "./pager.ts";
import { CALLS_ID, extentOf, KINDS, matching, onQuery, UNLABELLED, type Query } from "./query.ts";

const PAGE_SIZE = 15;

interface Facet {
  readonly key: "rule" | "fate" | "label";
  readonly title: string;
  optionsOf(found: Case): (readonly [value: string, text: string])[];
}

const FACETS: readonly Facet[] = [
  { key: "rule", title: "Rule", optionsOf: ({ findings }) => findings.map(({ rule }) => [rule, rule]) },
  { key: "fate", title: "Outcome", optionsOf: ({ fate }) => (fate ? [[fate, FATE_WORDS[fate]]] : []) },
  {
    key: "label",
    title: "Label",
    optionsOf: ({ kind, label = UNLABELLED }) => (kind === "incident" ? [[label, label]] : []),
  },
];

type Refine = (change: Partial<Query>) => void;

function facetControl({ key, title, optionsOf }: Facet, query: Query, refine: Refine): Child {
  const options = new Map(matching({ kind: query.kind }).flatMap(optionsOf));
  const chosen = query[key];
  if (chosen && !options.has(chosen)) options.set(chosen, chosen);
  if (options.size < 2 && !chosen) return false;
  const select = h(
    "select",
    { id: `filter-${key}` },
    h("option", { value: "" }, "All"),
    [...options].sort().map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  select.addEventListener("change", () => refine({ [key]: select.value }));
  return h("div", "field", h("label", { for: select.id }, title), select);
}

function searchControl(query: Query, refine: Refine): HTMLElement {
  const placeholder = "Command, path, session, feedback";
  const input = h("input", {
    id: "search",
    type: "search",
    placeholder,
    value: query.text,
    spellcheck: "false",
  });
  input.setAttribute("aria-keyshortcuts", "/");
  input.addEventListener("input", () => refine({ text: input.value }));
  return h("div", "field search", h("label", { for: input.id }, "Search"), input);
}

function focusSearch(): void {
  document.getElementById("search")?.focus();
}

function scopeControl({ scope }: Query, refine: Refine): Child {
  if (!scope) return false;
  const remove = (): void => {
    refine({ scope: undefined });
    chip.remove();
    focusSearch();
  };
  const cross = h("span", { "aria-hidden": "true" }, " ×");
  const chip = button("scope", remove, spoken("Remove the filter "), scope.name, cross);
  return chip;
}

function statusOf(query: Query, matches: number): Child {
  const { total, held } = extentOf(query);
  const found = matches === 0 ? "No call matches." : `${count(matches, "call")}, newest first.`;
  const cut = ` This page holds ${number(held)} of ${number(total)}: recent ones, different calls before repeats. Search and filters reach only those. For others, make the page with \`--session\` or a larger \`--examples\`.`;
  return [found, held < total && h("span", "cut", prose(cut))];
}

function focusSearchOnSlash(event: KeyboardEvent): void {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  focusSearch();
}

/** Every call that the page holds, by kind, with search and filters. */
export function callsSection(): HTMLElement | undefined {
  const kinds = (Object.keys(KINDS) as CaseKind[]).filter((kind) => KINDS[kind].total > 0);
  if (!kinds[0]) return undefined;
  let query: Query = { kind: kinds[0] };
  const controls = h("div", { class: "controls", role: "search" });
  const status = h("p", { class: "note", role: "status" });
  const list = h("div", "");
  const tabs = switcher(
    "Kind of call",
    kinds.map((kind) => [kind, [KINDS[kind].title, " ", h("span", "muted", number(KINDS[kind].total))]]),
    (kind) => show({ kind, text: query.text, scope: query.scope }),
  );

  function refine(change: Partial<Query>): void {
    query = { ...query, ...change };
    const matches = matching(query);
    fill(status, statusOf(query, matches.length));
    fill(list, paged(matches, PAGE_SIZE, caseList));
  }

  function show(next: Query): void {
    query = next;
    tabs.mark(query.kind);
    const facets = FACETS.map((facet) => facetControl(facet, query, refine));
    fill(controls, searchControl(query, refine), facets, scopeControl(query, refine));
    refine({});
  }

  show(query);
  onQuery(show);
  document.addEventListener("keydown", focusSearchOnSlash);
  return section(CALLS_ID, "Calls", tabs.element, controls, status, list);
}
