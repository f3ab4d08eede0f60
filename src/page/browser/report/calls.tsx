import type { VNode } from "preact";
import { count, number } from "../../../base/wording.ts";
import { FATE_WORDS, shortSession } from "../../../view/examples.ts";
import type { Case, CaseKind } from "../../data/types.ts";
import { changed, go } from "../parts/address.ts";
import { ChoiceFilter, focusSearch, Prose, Section, Spoken, Switcher, TextFilter } from "../parts/basics.tsx";
import { KIND_TITLES } from "../parts/case.tsx";
import { Paged } from "../parts/pager.tsx";
import { Cases } from "./cases.tsx";
import {
  extentOf,
  KINDS,
  matching,
  queryInAddress,
  TOTALS,
  UNLABELLED,
  type FilterName,
  type Query,
} from "./query.tsx";

const PAGE_SIZE = 15;

interface Facet {
  readonly name: FilterName;
  readonly label: string;
  optionsOf(found: Case): (readonly [value: string, text: string])[];
}

const FACETS: readonly Facet[] = [
  { name: "rule", label: "Rule", optionsOf: ({ findings }) => findings.map(({ rule }) => [rule, rule]) },
  { name: "project", label: "Project", optionsOf: ({ project }) => [[project, project]] },
  { name: "agent", label: "Agent", optionsOf: ({ agent }) => [[agent, agent]] },
  { name: "fate", label: "Outcome", optionsOf: ({ fate }) => (fate ? [[fate, FATE_WORDS[fate]]] : []) },
  { name: "label", label: "Label", optionsOf: ({ label = UNLABELLED }) => [[label, label]] },
];

/** The chart and the breakdowns set these. */
const CHIPS = ["days", "tool", "session"] as const;

function FacetFilter({ facet, query }: { facet: Facet; query: Query }): VNode | null {
  const options = new Map(matching({ kind: query.kind }).flatMap(facet.optionsOf));
  if (options.size < 2 && !query[facet.name]) return null;
  return <ChoiceFilter label={facet.label} name={facet.name} choices={[...options].sort()} />;
}

function Chip({ name, value }: { name: FilterName; value: string }): VNode {
  function remove(): void {
    go(changed({ [name]: undefined, page: undefined }));
    focusSearch();
  }
  return (
    <button class="scope" onClick={remove}>
      <Spoken>Remove the filter </Spoken>
      {name === "session" ? shortSession(value) : value}
      <span aria-hidden="true"> ×</span>
    </button>
  );
}

function Status({ query, matches }: { query: Query; matches: number }): VNode {
  const { total, held } = extentOf(query);
  const cut = ` This page holds ${number(held)} of ${number(total)}, and search and filters reach only those. For all of them, make it with \`--examples ${total}\`, or open \`hindcast ui\`.`;
  return (
    <p class="note" role="status">
      {matches === 0 ? "No call matches." : `${count(matches, "call")}, newest first.`}
      {held < total && (
        <span class="cut">
          <Prose text={cut} />
        </span>
      )}
    </p>
  );
}

function showKind(kind: CaseKind): void {
  go(changed({ kind, rule: undefined, fate: undefined, label: undefined, page: undefined }));
}

/** Every call that the page holds, by kind, with search and filters. */
export function Calls(): VNode {
  const query = queryInAddress();
  const matches = matching(query);
  const kinds = KINDS.map(
    (kind) => [kind, [`${KIND_TITLES[kind]} `, <span class="muted">{number(TOTALS[kind])}</span>]] as const,
  );
  return (
    <Section id="calls" title="Calls">
      <Switcher label="Kind of call" choices={kinds} chosen={query.kind} onChoose={showKind} />
      <div class="controls" role="search">
        <TextFilter label="Search" name="q" hint="Command, path, session, feedback" />
        {FACETS.map((facet) => (
          <FacetFilter key={facet.name} facet={facet} query={query} />
        ))}
        {CHIPS.map((name) => query[name] && <Chip key={name} name={name} value={query[name]} />)}
      </div>
      <Status query={query} matches={matches.length} />
      <Paged items={matches} size={PAGE_SIZE}>
        {(page) => <Cases list="calls" cases={page} />}
      </Paged>
    </Section>
  );
}
