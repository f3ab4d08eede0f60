// How often a habit of order held, against how often it would have with each session's calls shuffled.
import { sum } from "../base/collections.ts";
import { surprise } from "./chance.ts";
import { purposeOf } from "./command-names.ts";
import { callsApart, TURN_END, type Marks } from "./order-marks.ts";

/** One of `checks` comes before `gate`; with `edits`, between the last such write and `gate`. */
export interface Habit {
  readonly checks: readonly string[];
  readonly gate: string;
  readonly edits: readonly string[];
}

/** One time that the check was due. */
interface Occasion {
  readonly held: boolean;
  /** The check and the gate were in one shell line. */
  readonly inOneLine: boolean;
  /** The chance that a check would be there if the session's calls were shuffled. */
  readonly odds: number;
  /** How many calls there was room for. */
  readonly room: number;
}

export interface Odds {
  readonly of: number;
  readonly held: number;
  readonly byChance: number;
  readonly share: number;
  /** The sessions in which it held at least once. */
  readonly sessions: number;
  readonly surprise: number;
}

/** A habit kept within one shell line this often is a habit of how lines are written. */
const USUALLY_ONE_LINE = 0.6;

function placesOf(places: Marks["ran"], names: readonly string[]): readonly number[] {
  if (names.length === 1) return places.get(names[0] ?? "") ?? [];
  return [...new Set(names.flatMap((name) => places.get(name) ?? []))].sort((a, b) => a - b);
}

/**
 * The stretches in which a check is due: from the last edit to the first gate after it, or without
 * edits from the session's start to its first gate. Further gates would only repeat the same trial.
 */
function stretches(gates: readonly number[], edits: readonly number[] | undefined): [number, number][] {
  if (!edits) return gates.slice(0, 1).map((gate) => [0, gate]);
  const found: [number, number][] = [];
  let next = 0;
  for (const gate of gates) {
    const first = next;
    while ((edits[next] ?? Infinity) < gate) next++;
    if (next > first) found.push([edits[next - 1] ?? 0, gate]);
  }
  return found;
}

function trialsIn(marks: Marks, { checks, gate, edits }: Habit): Occasion[] {
  const gates = marks.ran.get(gate);
  if (!gates) return [];
  const writes = edits.length > 0 ? placesOf(marks.wrote, edits) : undefined;
  const runs = placesOf(marks.ran, checks);
  // Gates and edits cut a session into stretches, and a shuffle deals the checks out among them.
  // The session's last turn end stays last, so it cuts off no stretch.
  const cuts = gates.length + (writes?.length ?? 0) - (gate === TURN_END ? 1 : 0);
  const odds = runs.length / (runs.length + Math.max(cuts, 1));
  let next = 0;
  return stretches(gates, writes).map(([from, to]) => {
    let [held, inOneLine] = [false, false];
    for (let run = runs[next]; run !== undefined && run < to; run = runs[++next]) {
      inOneLine = run > from && callsApart(run, to) === 0;
      held ||= inOneLine || (run > from && (marks.finished.get(run) ?? Infinity) < to);
    }
    return { held, inOneLine, odds, room: Math.max(callsApart(from, to) - 1, 1) };
  });
}

function heldIn(trials: readonly Occasion[]): number {
  return sum(trials, ({ held }) => Number(held));
}

/** How surprising it is that the habit held so often, given the chance of each occasion. */
function surpriseIn(trials: readonly Occasion[], chanceOf: (trial: Occasion) => number): number {
  return surprise(heldIn(trials), trials.length, sum(trials, chanceOf));
}

export function oddsOf(habit: Habit, sessions: readonly Marks[]): Odds {
  const bySession = sessions.map((marks) => trialsIn(marks, habit));
  const trials = bySession.flat();
  // Shuffling calls cannot part two commands of one line, so those say nothing against chance, unless
  // the line itself is the habit: `npm test && git push`. Nor can it add a check to a session without one.
  const apart = trials.filter(({ inOneLine }) => !inOneLine);
  const isHabitOfLines =
    purposeOf(habit.gate) === "ship" && apart.length <= (1 - USUALLY_ONE_LINE) * trials.length;
  const telling = (isHabitOfLines ? trials : apart).filter(({ odds }) => odds > 0);
  const held = heldIn(trials);
  return {
    of: trials.length,
    held,
    byChance: sum(trials, ({ odds }) => odds),
    share: held / Math.max(trials.length, 1),
    sessions: bySession.filter((ofSession) => heldIn(ofSession) > 0).length,
    surprise: surpriseIn(telling, ({ odds }) => odds),
  };
}

/**
 * Whether the check comes before the gate more often than its rate among all calls explains. Shuffling
 * alone is fooled by a gate that sessions do last, since nearly anything comes before that.
 */
export function surpriseAtItsRate(habit: Habit, sessions: readonly Marks[]): number {
  const runs = sum(sessions, ({ ran }) => placesOf(ran, habit.checks).length);
  const rate = Math.min(runs / sum(sessions, ({ calls }) => calls), 1);
  const trials = sessions.flatMap((marks) => trialsIn(marks, habit));
  return surpriseIn(trials, ({ room }) => 1 - (1 - rate) ** room);
}
