// The steps around each listed call. Neighbouring calls share their entries.
import { entryOf } from "../../base/collections.ts";
import { advance } from "../../engine/engine.ts";
import { memoryState } from "../../engine/state.ts";
import type { History, SessionSummary } from "../../event/history.ts";
import { sessionOf, type Step } from "../../event/step.ts";
import type { Verdict } from "../../event/verdict.ts";
import { minuteOf } from "../../base/calendar.ts";
import { excerpt, witnessOf } from "../../replay/examples.ts";
import { visitRelevantSteps } from "../../replay/relevant-steps.ts";
import type { ReplaySubject } from "../../replay/replay.ts";
import type { TimelineEntry } from "../../replay/timeline.schema.ts";
import { endingsOf } from "../../replay/session-replay.ts";
import { endingOf, entriesOf, isMomentStep, type Moment } from "../../replay/timeline.ts";
import type { Case, Entry } from "./types.ts";

const STEPS_BEFORE = 5;
const STEPS_AFTER = 3;
const ENTRY_LENGTH = 300;
const MOST_TIMELINES = 1000;
/** A timeline takes reading its whole session. No further one is begun past this many calls. */
const MOST_CALLS_READ = 150_000;

type CasesBySession = Map<SessionSummary, Case[]>;

function chooseCases(
  subjects: readonly ReplaySubject[],
  cases: readonly Case[],
): Map<ReplaySubject, CasesBySession> {
  const keyOf = (project: string, session: string): string => JSON.stringify([project, session]);
  // Two exports may have one name and one session, so a case may have several places to be looked for in.
  const places = new Map<string, { subject: ReplaySubject; summary: SessionSummary }[]>();
  for (const subject of subjects) {
    for (const summary of subject.history.sessions())
      entryOf(places, keyOf(subject.history.name, summary.session.key), () => []).push({ subject, summary });
  }
  const chosen = new Map<ReplaySubject, CasesBySession>();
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

/** One pass for all of them: `replaySession` may read the whole history for each. Clean verdicts are left out. */
function verdictsIn({ history, rules }: ReplaySubject, wanted: SessionSummary[]): Map<number, Verdict> {
  const keys = new Set(wanted.map(({ session }) => session.key));
  const isProjectWide = rules.projectStateKey !== "";
  const state = memoryState();
  const verdicts = new Map<number, Verdict>();
  visitRelevantSteps(history, { all: history.sessions(), wanted }, isProjectWide, {
    step(step) {
      const isWanted = keys.has(step.session.key);
      const verdict = isWanted || isProjectWide ? advance(rules, state, step) : undefined;
      if (isWanted && verdict && verdict.fired.length + verdict.undecided.length > 0)
        verdicts.set(step.seq, verdict);
    },
    ended: ({ key }) => state.drop(key),
  });
  return verdicts;
}

/** A result stands where its call does. */
function positionsOf(steps: readonly Step[], moments: readonly Moment[]): Map<number, number> {
  const positions = new Map(moments.map(({ step }, position) => [step.seq, position]));
  for (const step of steps) {
    const position = step.kind === "result" ? positions.get(step.call) : undefined;
    if (position !== undefined && !positions.has(step.seq)) positions.set(step.seq, position);
  }
  return positions;
}

/** The call's neighbours, its witnesses, and the prompt that began its turn. */
function positionsAround(moments: readonly Moment[], at: number, witnesses: readonly number[]): number[] {
  const shown = new Set(witnesses);
  let prompt = at;
  while (prompt >= 0 && moments[prompt]?.step.kind !== "prompt") prompt--;
  if (prompt >= 0) shown.add(prompt);
  const last = Math.min(at + STEPS_AFTER, moments.length - 1);
  for (let position = Math.max(at - STEPS_BEFORE, 0); position <= last; position++) shown.add(position);
  return [...shown].sort((a, b) => a - b);
}

function entryAt(entry: TimelineEntry, position: number): Entry {
  return {
    ...entry,
    ...excerpt(entry.text, entry.focus, ENTRY_LENGTH),
    position,
    minute: minuteOf(entry.time),
  };
}

/** The fold keeps these only for incidents, but they matter as much for a call that is newly refused. */
function complete(history: History, found: Case, { verdict, ending }: Moment): void {
  const { fate, feedback } = endingOf(history, ending);
  Object.assign(found, { fate, feedback });
  for (const finding of found.findings) {
    const witness = verdict?.fired.find(({ rule }) => rule === finding.rule)?.witness;
    if (witness) finding.witness ??= witnessOf(history, witness);
  }
}

function addSession(
  history: History,
  session: { readonly steps: readonly Step[]; readonly moments: readonly Moment[] },
  cases: readonly Case[],
  entries: Entry[],
): void {
  const { steps, moments } = session;
  const positions = positionsOf(steps, moments);
  const indexes = new Map<number, number>();
  const indexOf = (position: number): number =>
    entryOf(indexes, position, () => entries.length + indexes.size);
  for (const found of cases) {
    const at = positions.get(found.seq) ?? -1;
    const moment = moments[at];
    if (moment?.step.time !== found.time || found.timeline) continue;
    if (found.kind !== "incident" && found.kind !== "rejected") complete(history, found, moment);
    const witnesses = found.findings.flatMap(({ witness }) => positions.get(witness?.seq ?? -1) ?? []);
    found.timeline = {
      entries: positionsAround(moments, at, witnesses).map(indexOf),
      witnesses: witnesses.map(indexOf),
      length: moments.length,
    };
  }
  const shown = [...indexes.keys()].flatMap((position) => moments[position] ?? []);
  for (const entry of entriesOf(history, shown)) entries.push(entryAt(entry, positions.get(entry.seq) ?? 0));
}

/** Gives the first of `cases` their timelines, and returns the entries that those point to. */
export function addTimelines(subjects: readonly ReplaySubject[], cases: readonly Case[]): Entry[] {
  const entries: Entry[] = [];
  for (const [subject, sessions] of chooseCases(subjects, cases)) {
    const verdicts = verdictsIn(subject, [...sessions.keys()]);
    for (const [{ session }, own] of sessions) {
      const steps = subject.history.stepsOf(session);
      const endings = endingsOf(steps);
      const moments = steps
        .filter(isMomentStep)
        .map((step) => ({ step, verdict: verdicts.get(step.seq), ending: endings.get(step.seq) }));
      addSession(subject.history, { steps, moments }, own, entries);
    }
  }
  return entries;
}
