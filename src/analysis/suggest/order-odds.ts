// How often a habit of order held, against how often it would have with each session's calls shuffled.
import { surprise } from "./chance.ts";
import { isSameCall, TURN_END, type Marks } from "./order-marks.ts";

/** One of `checks` comes before `gate`; with `edits`, between the last such write and `gate`. */
export interface Habit {
  readonly checks: readonly string[];
  readonly gate: string;
  readonly edits: readonly string[];
}

class Trials {
  of = 0;
  held = 0;
  byChance = 0;

  add(held: boolean, odds: number): void {
    this.of++;
    if (held) this.held++;
    this.byChance += odds;
  }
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
  if (!edits) return gates.slice(0, 1).map((gate) => [-1, gate]);
  const found: [number, number][] = [];
  let next = 0;
  for (const gate of gates) {
    const first = next;
    while ((edits[next] ?? Infinity) < gate) next++;
    if (next > first) found.push([edits[next - 1] ?? -1, gate]);
  }
  return found;
}

/** Tells `onTrial` of each stretch, with the place of the last check that counts within it. */
function trySession(
  { checks, gate, edits }: Habit,
  marks: Marks,
  onTrial: (check: number | undefined, gate: number, odds: number) => void,
): void {
  const gates = marks.ran.get(gate);
  if (!gates) return;
  const writes = edits.length > 0 ? placesOf(marks.wrote, edits) : undefined;
  const runs = placesOf(marks.ran, checks);
  // Gates and edits cut a session into stretches, and a shuffle deals the checks out among them.
  // The session's last turn end stays last, so it cuts off no stretch.
  const cuts = gates.length + (writes?.length ?? 0) - (gate === TURN_END ? 1 : 0);
  const odds = runs.length / (runs.length + Math.max(cuts, 1));
  let next = 0;
  for (const [from, to] of stretches(gates, writes)) {
    let check: number | undefined;
    for (let run = runs[next]; run !== undefined && run < to; run = runs[++next]) {
      if (run > from && (!marks.failed.has(run) || isSameCall(run, to))) check = run;
    }
    onTrial(check, to, odds);
  }
}

export function oddsOf(habit: Habit, sessions: readonly Marks[]): Odds {
  const [all, apart] = [new Trials(), new Trials()];
  const kept = new Set<Marks>();
  for (const marks of sessions) {
    trySession(habit, marks, (check, gate, odds) => {
      all.add(check !== undefined, odds);
      if (check !== undefined) kept.add(marks);
      // Shuffling calls cannot part two commands of one line, so those say nothing against chance.
      if (check === undefined || !isSameCall(check, gate)) apart.add(check !== undefined, odds);
    });
  }
  const telling = all.of - apart.of >= USUALLY_ONE_LINE * all.of ? all : apart;
  return {
    ...all,
    share: all.of === 0 ? 0 : all.held / all.of,
    sessions: kept.size,
    surprise: surprise(telling.held, telling.of, telling.byChance),
  };
}
