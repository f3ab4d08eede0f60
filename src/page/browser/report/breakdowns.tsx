import type { VNode } from "preact";
import { number, percent } from "../../../base/wording.ts";
import { shortSession } from "../../../view/examples.ts";
import { changed, go, param } from "../parts/address.ts";
import { Facts, Prose, Section, Spoken, Switcher } from "../parts/basics.tsx";
import { Paged } from "../parts/pager.tsx";
import { model, result } from "./model.ts";
import { CallsLink, type FilterName } from "./query.tsx";

const PAGE_SIZE = 10;

interface BreakdownRow {
  /** What its filter is set to. */
  readonly value: string;
  readonly name?: string;
  readonly aside?: string;
  readonly calls: number;
  readonly refused: number;
}

interface Breakdown {
  readonly title: string;
  readonly filter: FilterName;
  readonly rows: readonly BreakdownRow[];
  /** How many rows there were, if some may have been left out. */
  readonly total?: number;
}

function allBreakdowns(): Breakdown[] {
  const projects = result.projects
    .filter(({ calls }) => calls > 0)
    .sort((a, b) => b.refused - a.refused)
    .map((row) => ({ ...row, value: row.name }));
  const sessions = result.bySession.map((row) => ({
    ...row,
    value: row.session,
    name: shortSession(row.session),
    aside: model.naming.severalProjects ? `${row.agent}, ${row.project}` : row.agent,
  }));
  return [
    ...(projects.length > 1 ? [{ title: "Project", filter: "project" as const, rows: projects }] : []),
    {
      title: "Tool",
      filter: "tool",
      rows: result.byTool.map((row) => ({ ...row, value: row.tool })),
      total: model.tools,
    },
    { title: "Agent", filter: "agent", rows: result.byAgent.map((row) => ({ ...row, value: row.agent })) },
    { title: "Session", filter: "session", rows: sessions, total: result.sessions },
    { title: "Day", filter: "days", rows: result.byDay.map((row) => ({ ...row, value: row.day })).reverse() },
  ];
}

function TableRow({ row, filter, most }: { row: BreakdownRow; filter: FilterName; most: number }): VNode {
  const { value, name = value, aside, calls, refused } = row;
  return (
    <tr>
      <th scope="row">
        {refused > 0 ? <CallsLink query={{ kind: "incident", [filter]: value }}>{name}</CallsLink> : name}
        {aside && <span class="muted"> {aside}</span>}
      </th>
      <td>{number(calls)}</td>
      <td>{number(refused)}</td>
      <td>{percent(refused, calls)}</td>
      <td class="meter" aria-hidden="true">
        {refused > 0 && <span style={{ "--size": refused / most }} />}
      </td>
    </tr>
  );
}

function Table({ title, filter, rows, total = rows.length }: Breakdown): VNode {
  const most = rows.reduce((highest, row) => Math.max(highest, row.refused), 1);
  const cut = `This page holds the ${number(rows.length)} most refused of ${number(total)}; \`report --json\` has them all.`;
  return (
    <>
      <Paged name="byPage" items={rows} size={PAGE_SIZE}>
        {(page) => (
          <table class="breakdown">
            <caption>
              <Spoken>Refusals by {title.toLowerCase()}</Spoken>
            </caption>
            <thead>
              <tr>
                {[title, "Calls", "Refused", "Rate"].map((text) => (
                  <th scope="col">{text}</th>
                ))}
                <td class="meter" aria-hidden="true" />
              </tr>
            </thead>
            <tbody>
              {page.map((row) => (
                <TableRow row={row} filter={filter} most={most} />
              ))}
            </tbody>
          </table>
        )}
      </Paged>
      {rows.length < total && (
        <p class="note cut">
          <Prose text={cut} />
        </p>
      )}
    </>
  );
}

const BREAKDOWNS = allBreakdowns();

export function Breakdowns(): VNode {
  const shown = BREAKDOWNS.find(({ filter }) => filter === param("by")) ?? BREAKDOWNS[0];
  return (
    <Section id="breakdowns" title="Breakdowns">
      <Switcher
        label="Break down by"
        choices={BREAKDOWNS.map(({ filter, title }) => [filter, title])}
        chosen={shown?.filter}
        onChoose={(by) => go(changed({ by, byPage: undefined }))}
      />
      {shown && <Table {...shown} />}
      <h3>In all</h3>
      <Facts facts={model.facts} />
    </Section>
  );
}
