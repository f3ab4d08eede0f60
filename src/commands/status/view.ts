import type { StatusResult } from "../../connect/connection.schema.ts";
import { isWorking } from "../../connect/describe.ts";
import { untilText } from "../../base/calendar.ts";
import { printable } from "../../base/printable.ts";
import { count } from "../../base/wording.ts";
import { blockingSentence, connectionView, notesView, shortened } from "../shared/connections-view.ts";
import { bold, nextSteps, paragraph, red, sections, yellow } from "../../view/text.ts";

type ProbedConnection = StatusResult["connections"][number];

const MODE_SOURCES = { project: "this project's", user: "yours", default: "the default" };
const GAPS = {
  unreadable: ["payload could not be read", "payloads could not be read"],
  lost: ["event was lost", "events were lost"],
  unjudged: ["call was not judged", "calls were not judged"],
} as const;
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

function ago(time: number): string {
  const age = Date.now() - time;
  const unit = UNITS.find(([, length]) => age >= length);
  return unit ? `${count(Math.floor(age / unit[1]), unit[0])} ago` : "just now";
}

function size(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.round(bytes / 1e3)} KB`;
}

function factsOf({ mode, probe, lastEvent }: ProbedConnection): string[] {
  const last = lastEvent === null ? "No event in this project yet." : `Last event ${ago(lastEvent)}.`;
  return [`Mode: ${mode}. ${probe === "passed" ? "Its command works. " : ""}${last}`];
}

function troubles({ problems, gaps, log }: StatusResult): string {
  const warnings = gaps.map(({ kind, count: times, lastTime }) => {
    const [one, many] = GAPS[kind];
    return `${count(times, one, many)}, the last ${ago(lastTime)}.`;
  });
  if (log.spooled > 0)
    warnings.push(`${count(log.spooled, "event waits", "events wait")} to be added to the log.`);
  return [
    ...problems.map((problem) => red(notesView([`Problem: ${problem}`]))),
    ...warnings.map((warning) => yellow(`Gap: ${warning}`)),
  ].join("\n");
}

function waysOut({ pause, approvals }: StatusResult): string {
  const lines = approvals.map(({ rules, session, until }) => {
    const what = rules.length > 0 ? `what ${rules.join(" or ")} refuses` : "what hindcast cannot judge";
    return `Approved ${untilText(until)}, in session ${session}: ${what}.`;
  });
  const where = pause?.scope === "project" ? "in this project" : "in all projects";
  if (pause)
    lines.unshift(`Paused ${where} ${untilText(pause.until)}: calls are recorded, and no rule blocks.`);
  return lines.map((line) => yellow(paragraph(printable(line), "", "  "))).join("\n");
}

export function statusView(result: StatusResult): string {
  const { project, mode, modeFrom, rules, enforced, log, connections } = result;
  const connected = connections.filter(({ state }) => state !== "not connected");
  const absent = connections.filter(({ agent }) => !connected.some((each) => each.agent === agent));
  const titles = [...new Set(absent.map(({ title }) => title))];
  const summary = [
    `${bold("Project")}  ${shortened(project)}`,
    `${bold("Mode")}     ${mode} (${MODE_SOURCES[modeFrom]})`,
    bold("Rules") +
      paragraph(`${count(rules, "rule")}. ${blockingSentence(mode, enforced)}`, " ".repeat(9)).slice(5),
    `${bold("Log")}      ${log.events === 0 ? "empty" : `${count(log.events, "event")}, ${size(log.bytes)}`}`,
  ];
  return sections(
    summary.join("\n"),
    waysOut(result),
    ...connected.map((each) => connectionView(each, each.state, factsOf(each))),
    titles.length > 0 && paragraph(`Not connected: ${titles.join(", ")}.`),
    connections.length === 0 && "No agent was found on this machine.",
    troubles(result),
    nextSteps(...result.next),
  );
}

/** For an agent's status line: the one thing most worth knowing. */
export function statusLine({ ok, connections, log, pause }: StatusResult): string {
  const connected = connections.filter(({ state }) => state !== "not connected");
  const [working] = connected.filter(isWorking).sort((one, other) => other.enforcedRules - one.enforcedRules);
  if (!working) return `hindcast: ${connected[0]?.state ?? "not connected"}`;
  if (working.mode === "off") return "hindcast: off";
  const usual = working.enforcedRules > 0 ? `enforcing ${count(working.enforcedRules, "rule")}` : "observing";
  const doing = pause ? `paused ${untilText(pause.until)}` : usual;
  const trouble = ok ? "" : ", has a problem (run hindcast status)";
  return `hindcast: ${doing}, ${count(log.events, "event")}${trouble}`;
}
