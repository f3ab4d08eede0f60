// The steps around each listed call. Neighbouring calls share their entries.
import { appendTo, entryOf } from "../../base/collections.ts";
import { reasoningFor } from "../../engine/reasoning.ts";
import type { State } from "../../engine/state.ts";
import type { History, SessionSummary } from "../../event/history.ts";
import { sessionOf, type Step } from "../../event/step.ts";
import { minuteOf } from "../../base/calendar.ts";
import { excerpt, witnessOf } from "../../replay/examples.ts";
import type { Subject } from "../../replay/loop.ts";
import type { TimelineEntry } from "../../replay/timeline.schema.ts";
import { endingOf, entriesOf, timelineOf, verdictsIn, type TimelineStep } from "../../replay/timeline.ts";
import { stepText } from "../../step/call-text.ts";
import type { Case, PlacedEntry } from "./types.ts";

const STEPS_BEFORE = 5;
const STEPS_AFTER = 3;
const ENTRY_LENGTH = 300;
const MOST_TIMELINES = 1000;
/** No further timeline is begun once this many calls are read, since each needs its whole session. */
const MOST_CALLS_READ = 150_000;

type CasesBySession = Map<SessionSummary, Case[]>;

function chooseCases(subjects: readonly Subject[], cases: readonly Case[]): Map<Subject, CasesBySession> {
  const keyOf = (project: string, session: string): string => JSON.stringify([project, session]);
  // Two exports may have one name and one session, so a case may have several places to be looked for in.
  const places = new Map<string, { subject: Subject; summary: SessionSummary }[]>();
  for (const subject of subjects) {
    for (const summary of subject.history.sessions())
      entryOf(places, keyOf(subject.history.name, summary.session.key), () => []).push({ subject, summary });
  }
  const chosen = new Map<Subject, CasesBySession>();
  let callsRead = 0;
  for (const found of cases.slice(0, MOST_TIMELINES)) {
    const key = keyOf(found.project, sessionOf(found.agent, found.session).key);
    for (const { subject, summary } of places.get(key) ?? []) {
      const sessions = entryOf(chosen, subject, (): CasesBySession => new Map());
      if (!sessions.has(summary)) {
        if (callsRead > MOST_CALLS_READ) continue;
        callsRead += summary.calls;
      }
      entryOf(sessions, summary, () => []).push(found);
    }
  }
  return chosen;
}

/** By `seq`, each step's place in the timeline. A result has the place of its call. */
function positionsOf(timeline: readonly TimelineStep[]): Map<number, number> {
  const positions = new Map(timeline.map(({ step }, position) => [step.seq, position]));
  for (const [position, { result }] of timeline.entries()) {
    if (result && !positions.has(result.seq)) positions.set(result.seq, position);
  }
  return positions;
}

/** The call's neighbours, its witnesses, and the prompt that began its turn. */
function positionsAround(
  timeline: readonly TimelineStep[],
  at: number,
  witnesses: readonly number[],
): number[] {
  const shown = new Set(witnesses);
  let prompt = at;
  while (prompt >= 0 && timeline[prompt]?.step.kind !== "prompt") prompt--;
  if (prompt >= 0) shown.add(prompt);
  const last = Math.min(at + STEPS_AFTER, timeline.length - 1);
  for (let position = Math.max(at - STEPS_BEFORE, 0); position <= last; position++) shown.add(position);
  return [...shown].sort((a, b) => a - b);
}

/** A prompt is kept whole, since it says what the person wanted. */
function entryAt(entry: TimelineEntry, position: number, step: Step | undefined): PlacedEntry {
  return {
    ...entry,
    ...(step?.kind === "prompt" ? stepText(step) : excerpt(entry.text, entry.focus, ENTRY_LENGTH)),
    position,
    minute: minuteOf(entry.time),
  };
}

/** Adds a call's fate, feedback and witnesses. Replay keeps those for incidents, but not for other cases. */
function complete(history: History, found: Case, line: TimelineStep): void {
  const { fate, feedback } = endingOf(history, line);
  Object.assign(found, { fate, feedback });
  for (const finding of found.findings) {
    const witness = line.verdict?.fired.find(({ rule }) => rule === finding.rule)?.witness;
    if (witness) finding.witness ??= witnessOf(history, witness);
  }
}

function addSession(
  history: History,
  timeline: readonly TimelineStep[],
  cases: readonly Case[],
  entries: PlacedEntry[],
): void {
  const positions = positionsOf(timeline);
  const indexes = new Map<number, number>();
  const indexOf = (position: number): number =>
    entryOf(indexes, position, () => entries.length + indexes.size);
  for (const found of cases) {
    const at = positions.get(found.seq) ?? -1;
    const line = timeline[at];
    if (line?.step.time !== found.time || found.timeline) continue;
    if (found.fate === undefined && found.kind !== "rejected") complete(history, found, line);
    const witnesses = found.findings.flatMap(({ witness }) => positions.get(witness?.seq ?? -1) ?? []);
    found.timeline = {
      entries: positionsAround(timeline, at, witnesses).map(indexOf),
      witnesses: witnesses.map(indexOf),
      length: timeline.length,
    };
  }
  const shown = [...indexes.keys()].flatMap((position) => timeline[position] ?? []);
  for (const entry of entriesOf(history, shown)) {
    const position = positions.get(entry.seq) ?? 0;
    entries.push(entryAt(entry, position, timeline[position]?.step));
  }
}

/** A listener that gives the cases their rules' reasoning, when the replay comes to each. */
function reasoner({ rules }: Subject, cases: readonly Case[]): (step: Step, state: State) => void {
  const bySeq = new Map<number, Case[]>();
  for (const found of cases) appendTo(bySeq, found.seq, found);
  return (step, state) => {
    const own = bySeq.get(step.seq)?.filter(({ time }) => time === step.time);
    if (!own || (step.kind !== "call" && step.kind !== "turn-end")) return;
    const reasonings = reasoningFor(rules, state, step);
    for (const finding of own.flatMap(({ findings }) => findings)) {
      const reasoning = reasonings.find(({ rule }) => rule === finding.rule);
      finding.reasoning ??= reasoning && { status: reasoning.status, reason: reasoning.reason };
    }
  };
}

/** Gives the first of `cases` their timelines, and returns the entries that those point to. */
export function addTimelines(subjects: readonly Subject[], cases: readonly Case[]): PlacedEntry[] {
  const entries: PlacedEntry[] = [];
  for (const [subject, sessions] of chooseCases(subjects, cases)) {
    const verdicts = verdictsIn(
      subject,
      [...sessions.keys()].map(({ session }) => session),
      reasoner(subject, [...sessions.values()].flat()),
    );
    for (const [{ session }, own] of sessions) {
      addSession(subject.history, timelineOf(subject.history.stepsOf(session), verdicts), own, entries);
    }
  }
  return entries;
}
