import type { Case } from "../data/types.ts";
import { number, percent } from "../../base/wording.ts";
import { shortSession } from "../../view/examples.ts";
import { definitions, fill, h, prose, section, sized, spoken, switcher, type Child } from "./dom.ts";
import { model, result } from "./model.ts";
import { paged } from "./pager.ts";
import { callsLink } from "./query.ts";

const PAGE_SIZE = 10;

interface BreakdownRow {
  readonly name: string;
  readonly aside?: string;
  readonly calls: number;
  readonly refused: number;
  includes(found: Case): boolean;
}

interface Breakdown {
  readonly title: string;
  readonly rows: readonly BreakdownRow[];
  /** How many rows there were, if some may have been left out. */
  readonly total?: number;
}

function sessionRow(row: (typeof result.bySession)[number]): BreakdownRow {
  const { project, agent, session } = row;
  return {
    ...row,
    name: shortSession(session),
    aside: model.naming.severalProjects ? `${agent}, ${project}` : agent,
    includes: (found) => found.session === session && found.agent === agent && found.project === project,
  };
}

function rowBy(
  key: "tool" | "agent" | "project",
  name: string,
  counts: Pick<BreakdownRow, "calls" | "refused">,
): BreakdownRow {
  return { ...counts, name, includes: (found) => found[key] === name };
}

function allBreakdowns(): Breakdown[] {
  const projects = result.projects.filter(({ calls }) => calls > 0).sort((a, b) => b.refused - a.refused);
  const days = result.byDay.map((row): BreakdownRow => ({
    ...row,
    name: row.day,
    includes: ({ minute }) => minute.startsWith(row.day),
  }));
  const byProject = { title: "Project", rows: projects.map((row) => rowBy("project", row.name, row)) };
  return [
    ...(projects.length > 1 ? [byProject] : []),
    { title: "Tool", rows: result.byTool.map((row) => rowBy("tool", row.tool, row)), total: model.tools },
    { title: "Agent", rows: result.byAgent.map((row) => rowBy("agent", row.agent, row)) },
    { title: "Session", rows: result.bySession.map(sessionRow), total: result.sessions },
    { title: "Day", rows: days.reverse() },
  ];
}

function tableRow(row: BreakdownRow, most: number): HTMLElement {
  const { name, aside, calls, refused } = row;
  const title = refused > 0 ? callsLink({ kind: "incident", scope: row }, name) : name;
  return h(
    "tr",
    "",
    h("th", { scope: "row" }, title, aside && h("span", "muted", ` ${aside}`)),
    [number(calls), number(refused), percent(refused, calls)].map((text) => h("td", "", text)),
    h(
      "td",
      { class: "meter", "aria-hidden": "true" },
      refused > 0 && sized(h("span", ""), { size: refused / most }),
    ),
  );
}

function table({ title, rows, total = rows.length }: Breakdown): Child {
  const most = rows.reduce((highest, row) => Math.max(highest, row.refused), 1);
  const render = (page: readonly BreakdownRow[]): HTMLElement => {
    const titles = [title, "Calls", "Refused", "Rate"].map((text) => h("th", { scope: "col" }, text));
    return h(
      "table",
      "",
      h("caption", "", spoken(`Refusals by ${title.toLowerCase()}`)),
      h("thead", "", h("tr", "", titles, h("td", { class: "meter", "aria-hidden": "true" }))),
      h(
        "tbody",
        "",
        page.map((row) => tableRow(row, most)),
      ),
    );
  };
  const cut = `This page holds the ${number(rows.length)} most refused of ${number(total)}; \`report --json\` has them all.`;
  return [paged(rows, PAGE_SIZE, render), rows.length < total && h("p", "note cut", prose(cut))];
}

export function breakdownsSection(): HTMLElement {
  const breakdowns = allBreakdowns();
  const body = h("div", "");
  const tabs = switcher(
    "Break down by",
    breakdowns.map((breakdown) => [breakdown, breakdown.title]),
    show,
  );
  function show(breakdown: Breakdown): void {
    tabs.mark(breakdown);
    fill(body, table(breakdown));
  }
  if (breakdowns[0]) show(breakdowns[0]);
  const totals = [h("h3", "", "In all"), definitions(model.facts)];
  return section("breakdowns", "Breakdowns", tabs.element, body, totals);
}
