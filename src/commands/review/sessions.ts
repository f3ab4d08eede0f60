import { sum } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { sessionsIn, type Filter } from "../../replay/filter.ts";
import type { History, SessionSummary } from "../../event/history.ts";
import { count } from "../../base/wording.ts";
import { compileText } from "../../rules/glob/text.ts";
import { YES } from "../../rules/truth.ts";
import { agentOf } from "../../step/reading.ts";
import { stepText } from "../../step/call-text.ts";
import type { ReviewResult, SessionRow } from "./result.schema.ts";
import type { Subject } from "../../replay/loop.ts";
import { entriesOf, timelineOf, verdictsIn, type TimelineStep } from "../../replay/timeline.ts";

export interface ReviewFilters {
  /** A glob for the tool's name, in any letter case. */
  readonly tool?: string | undefined;
  /** Text that the call or prompt holds, in any letter case. */
  readonly grep?: string | undefined;
  /** Of these four, an entry need fit only one. */
  readonly refused?: boolean | undefined;
  readonly failed?: boolean | undefined;
  readonly rejected?: boolean | undefined;
  readonly undecided?: boolean | undefined;
}

export interface SessionChoice extends Subject {
  readonly summary: SessionSummary;
}

export interface SessionChoices {
  /** The latest first. */
  readonly selected: readonly SessionChoice[];
  readonly others: number;
}

export function chooseSessions(subjects: readonly Subject[], filter: Filter): SessionChoices {
  const selected = subjects
    .flatMap((subject) => sessionsIn(subject.history, filter).map((summary) => ({ ...subject, summary })))
    .sort((a, b) => b.summary.lastTime - a.summary.lastTime);
  return { selected, others: sum(subjects, ({ history }) => history.sessions().length) - selected.length };
}

/** The session that was named, else the latest in which the agent did something. */
export function sessionToShow(
  { selected }: SessionChoices,
  named: string | undefined,
): SessionChoice | undefined {
  if (!named) return selected.find(({ summary }) => summary.calls > 0) ?? selected[0];
  const exact = selected.find(({ summary }) => summary.session.id === named);
  if (exact || selected.length < 2) return exact ?? selected[0];
  throw new InputError(
    `The ids of ${count(selected.length, "session")} start with ${named}; add --sessions to list them.`,
  );
}

function rowOf({ history, summary }: SessionChoice): SessionRow {
  const { session, ...counts } = summary;
  return { project: history.name, agent: session.agent, session: session.id, ...counts };
}

function hasWantedState(
  history: History,
  { step, verdict, result }: TimelineStep,
  filters: ReviewFilters,
): boolean {
  const { refused, failed, rejected, undecided } = filters;
  if (!refused && !failed && !rejected && !undecided) return true;
  if (step.kind === "prompt") return false;
  const outcome = result?.outcome;
  return Boolean(
    (failed && outcome === "failed") ||
    (rejected && (outcome === "rejected" || (outcome === "denied" && !step.blocked))) ||
    (undecided && verdict?.undecided.length) ||
    (refused && (verdict?.fired.length || (step.live && history.event(step.seq)?.given?.fired.length))),
  );
}

function fitting(
  history: History,
  timeline: readonly TimelineStep[],
  filters: ReviewFilters,
): TimelineStep[] {
  const isTool = filters.tool ? compileText(filters.tool, { ignoreCase: true }) : undefined;
  const sought = filters.grep?.toLowerCase();
  return timeline
    .filter(
      ({ step }) => !isTool || (step.kind === "call" && [step.tool, step.ownTool].map(isTool).includes(YES)),
    )
    .filter((line) => hasWantedState(history, line, filters))
    .filter(({ step }) => !sought || stepText(step).text.toLowerCase().includes(sought));
}

function withoutTimeline({ selected, others }: SessionChoices): ReviewResult {
  const counts = { selectedSessions: selected.length, otherSessions: others };
  return { session: null, timeline: [], omitted: 0, blindSpots: [], ...counts };
}

export function listSessions(choices: SessionChoices, last: number): ReviewResult {
  const sessions = choices.selected.slice(0, last).map(rowOf);
  return { ...withoutTimeline(choices), sessions, omitted: choices.selected.length - sessions.length };
}

export interface TimelineOptions extends ReviewFilters {
  /** Only this many entries, from the end. */
  readonly last: number;
  readonly keep: (line: TimelineStep) => boolean;
}

export function reviewSession(
  choices: SessionChoices,
  choice: SessionChoice | undefined,
  options: TimelineOptions,
): ReviewResult {
  if (!choice) return withoutTimeline(choices);
  const { history, summary } = choice;
  const timeline = timelineOf(history.stepsOf(summary.session), verdictsIn(choice, [summary.session]));
  const wanted = fitting(history, timeline.filter(options.keep), options);
  const omitted = Math.max(wanted.length - options.last, 0);
  return {
    ...withoutTimeline(choices),
    session: rowOf(choice),
    timeline: entriesOf(history, wanted.slice(omitted)),
    omitted,
    blindSpots: agentOf(summary.session).blindSpots,
  };
}
