import type { ReportResult, Share } from "../../replay/report.schema.ts";
import { dayOf } from "../../base/calendar.ts";
import { count, number, percent } from "../../base/wording.ts";
import { roomBesideSessions, shortSession } from "../../view/examples.ts";
import {
  fields,
  namingOf,
  quietRules,
  rightAligned,
  ruleTable,
  summaryRows,
  uncaughtRejections,
} from "../../view/findings.ts";
import { totalOf } from "../../event/tokens.ts";
import { blockingRows, roughly } from "../../view/report-rows.ts";
import { followUps } from "../replay/view.ts";
import {
  commandLine,
  coverage,
  emptyHistory,
  rulesFlag,
  selectionFlags,
  type GivenFlags,
} from "../../view/selection.ts";
import { table, type Column } from "../../view/table.ts";
import { dim, nextSteps, oneLine, sections } from "../../view/text.ts";

const ROWS = 8;
const DAYS = 14;
const NAME_WIDTH = 36;
const BAR_WIDTH = 24;
const SHARE_COLUMNS = rightAligned("Calls", "Refused", "Rate", "Blocked");

function refusalCells({ calls, refused }: Pick<Share, "calls" | "refused">): string[] {
  return [number(calls), number(refused), percent(refused, calls)];
}

function shareCells(share: Share): string[] {
  return [...refusalCells(share), number(share.blocked)];
}

/** A table of the first rows, and a line for those that it leaves out. */
function topTable(
  columns: readonly Column[],
  rows: readonly string[][],
  total: number,
  noun: string,
): string {
  const rest = total - rows.length;
  if (rows.length === 0) return "";
  return table(columns, rows) + (rest > 0 ? `\n${dim(`and ${count(rest, noun)}`)}` : "");
}

function byAgent({ byAgent: agents }: ReportResult): string {
  const rows = agents.map((row) => [
    oneLine(row.agent, NAME_WIDTH),
    ...shareCells(row),
    number(row.sessions),
    totalOf(row.tokens) > 0 ? roughly(totalOf(row.tokens)) : "-",
  ]);
  return table([{ title: "Agent" }, ...SHARE_COLUMNS, ...rightAligned("Sessions", "Tokens")], rows);
}

function byModel({ byModel: models }: ReportResult): string {
  if (models.every(({ model }) => model === null)) return "";
  const rows = models
    .slice(0, ROWS)
    .map(({ model, tokens }) => [
      oneLine(model ?? "(not recorded)", NAME_WIDTH),
      ...[tokens.input, tokens.output, tokens.cacheRead, tokens.cacheWrite].map(roughly),
    ]);
  const columns = [{ title: "Tokens by model" }, ...rightAligned("In", "Out", "Cache read", "Cache write")];
  return topTable(columns, rows, models.length, "more model");
}

function byProject({ projects }: ReportResult): string {
  const active = projects.filter((project) => project.sessions > 0);
  if (active.length < 2) return "";
  const rows = active
    .sort((a, b) => b.refused - a.refused || b.calls - a.calls)
    .slice(0, ROWS)
    .map((row) => [oneLine(row.name, NAME_WIDTH), ...refusalCells(row), number(row.sessions)]);
  const columns = [{ title: "Project" }, ...rightAligned("Calls", "Refused", "Rate", "Sessions")];
  return topTable(columns, rows, active.length, "more project");
}

function byTool({ byTool: tools }: ReportResult): string {
  const rows = tools.slice(0, ROWS).map((row) => [oneLine(row.tool, NAME_WIDTH), ...shareCells(row)]);
  return topTable([{ title: "Tool" }, ...SHARE_COLUMNS], rows, tools.length, "more tool");
}

function byDay({ byDay: days }: ReportResult): string {
  const latest = days.slice(-DAYS).reverse();
  const most = latest.reduce((highest, row) => Math.max(highest, row.refused), BAR_WIDTH);
  const rows = latest.map((row) => [
    row.day,
    ...shareCells(row),
    "█".repeat(Math.ceil((BAR_WIDTH * row.refused) / most)),
  ]);
  return topTable([{ title: "Day" }, ...SHARE_COLUMNS, { title: "" }], rows, days.length, "earlier day");
}

function bySession(result: ReportResult): string {
  const { severalProjects } = namingOf(result);
  const sessions = result.bySession.filter((row) => row.refused > 0);
  const width = roomBesideSessions(sessions.slice(0, ROWS));
  const rows = sessions
    .slice(0, ROWS)
    .map((row) => [
      shortSession(row.session),
      oneLine(severalProjects ? row.project : row.agent, width),
      dayOf(row.firstTime),
      ...shareCells(row),
    ]);
  const names = ["Session", severalProjects ? "Project" : "Agent", "Began"].map((title) => ({ title }));
  return topTable([...names, ...SHARE_COLUMNS], rows, sessions.length, "more interrupted session");
}

export function reportView(result: ReportResult, invocation: GivenFlags = {}): string {
  if (result.sessions === 0) return emptyHistory(result, invocation);
  const replay = {
    command: commandLine("replay", ...selectionFlags(invocation), ...rulesFlag(invocation)),
    purpose: "each rule's evidence and examples",
  };
  return sections(
    coverage(result),
    fields([...summaryRows(result), ...blockingRows(result)]),
    ruleTable(result),
    quietRules(result),
    byProject(result),
    byAgent(result),
    byModel(result),
    byTool(result),
    byDay(result),
    bySession(result),
    uncaughtRejections(result),
    nextSteps(...(result.incidents > 0 ? [replay] : []), ...followUps(result, invocation)),
  );
}
