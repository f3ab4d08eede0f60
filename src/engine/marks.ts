// What a counter remembers under one key: a short list of marks, oldest first.
//
// Take `limit: { calls: 2, same: host }` and four requests, at positions 1 to 4: to a.com, a.com, `$HOST`, a.com.
//
//   list "s0=a.com"   2, 4        the mark at 1 was dropped, since two newer ones already reach the limit
//   list "s0?"        3           its key is partly unknown, so it may be any host
//   list "s0*"        1, 2, 3, 4  every key; read when the request being judged has an unknown host
//
// A mark is open until its call has a result. If the person rejects the fourth request, its mark is taken
// back. So an open mark never causes an older one to be dropped.
import { ANY_TEXT, isKnown } from "../event/partial-text.ts";
import { clockTimeOf, type Step } from "../event/step.ts";
import type { KeyedCounter } from "../rules/rule-set.ts";
import { YES, type Truth } from "../rules/truth.ts";
import type { State } from "./state.ts";

/** One counted action, or several that were merged. */
export interface Mark {
  /** The position, time and step of its latest action. */
  readonly at: number;
  readonly time: number;
  readonly seq: number;
  /** The position and time of its earliest. */
  readonly firstAt: number;
  readonly firstTime: number;
  /** How much it adds for certain, and at most. */
  readonly least: number;
  readonly most: number;
  /** Its call has no result yet, and may turn out to have been refused. */
  readonly open: boolean;
  /** The value of `same`; empty without one. */
  readonly key: string;
}

export function markOf(
  step: Pick<Step, "time" | "clockLag" | "seq">,
  at: number,
  truth: Truth,
  key: string,
  open: boolean,
): Mark {
  const [time, seq] = [clockTimeOf(step), step.seq];
  return { at, time, seq, firstAt: at, firstTime: time, least: truth === YES ? 1 : 0, most: 1, open, key };
}

/** Past this many, marks are merged. A total stays true: at worst it becomes a range. */
const MAX_MARKS = 64;
const MAX_TIMED_MARKS = 256;
const MAX_OPEN_MARKS = 512;
const KEPT_APART = 32;
const TIME_SLICES = 100;

const NO_MARKS: readonly Mark[] = [];

export function marksIn(state: State, scope: string, list: string): readonly Mark[] {
  return (state.get(scope, list) as Mark[] | undefined) ?? NO_MARKS;
}

function listOfKey(counter: KeyedCounter, key: string): string {
  if (key === "") return counter.name;
  return isKnown(key) ? `${counter.name}=${key}` : counter.nameOfPartial;
}

function mayHavePartialKeys({ same }: KeyedCounter): boolean {
  return same.some((part) => part !== "input" && part !== "secret");
}

export function listsToWrite(counter: KeyedCounter, key: string): string[] {
  return mayHavePartialKeys(counter)
    ? [listOfKey(counter, key), counter.nameOfAll]
    : [listOfKey(counter, key)];
}

/** The lists that hold, once each, the marks that may have this key. */
export function listsToRead(counter: KeyedCounter, key: string): string[] {
  if (key === "") return [counter.name];
  if (isKnown(key)) return [listOfKey(counter, key), counter.nameOfPartial];
  return [mayHavePartialKeys(counter) ? counter.nameOfAll : counter.nameOfPartial];
}

function merged(older: Mark, newer: Mark): Mark {
  return {
    at: newer.at,
    time: Math.max(older.time, newer.time),
    seq: newer.seq,
    firstAt: Math.min(older.firstAt, newer.firstAt),
    firstTime: Math.min(older.firstTime, newer.firstTime),
    least: older.least + newer.least,
    most: older.most + newer.most,
    open: false,
    key: older.key === newer.key ? newer.key : ANY_TEXT,
  };
}

/** Merges all but the latest marks into one. Under `within`, it merges only marks that are close in time. */
function compact({ within = Infinity }: KeyedCounter, marks: Mark[]): void {
  const span = within / TIME_SLICES;
  const sparesOpen = marks.length <= MAX_OPEN_MARKS;
  const older = marks.splice(0, marks.length - KEPT_APART);
  const kept: Mark[] = [];
  for (const mark of older) {
    const last = kept[kept.length - 1];
    const isApart = !last || (sparesOpen && (last.open || mark.open)) || mark.time - last.firstTime > span;
    if (isApart) kept.push(mark);
    else kept[kept.length - 1] = merged(last, mark);
  }
  marks.unshift(...kept);
}

/** Drops the marks of this key that newer ones make needless. */
function dropSurplus({ threshold, within }: KeyedCounter, marks: Mark[], key: string): void {
  let least = 0;
  let most = 0;
  let earliest = Infinity;
  for (let at = marks.length - 1; at >= 0; at--) {
    const mark = marks[at] as Mark;
    if (mark.key !== key) continue;
    // A call that began earlier but ended later stays within `within` for longer.
    const outlasts = within !== undefined && mark.time > earliest;
    if (!outlasts && (mark.least > 0 ? least : most) >= threshold) marks.splice(at, 1);
    else if (!mark.open) {
      least += mark.least;
      most += mark.most;
      earliest = Math.min(earliest, mark.time);
    }
  }
}

function prune(counter: KeyedCounter, list: string, marks: Mark[], { key, time }: Mark): void {
  if (marks.length === 1) return;
  const oldest = time - (counter.within ?? Infinity);
  while ((marks[0]?.time ?? oldest) < oldest) marks.shift();
  if (list !== counter.nameOfAll) dropSurplus(counter, marks, key);
  if (marks.length > (counter.within === undefined ? MAX_MARKS : MAX_TIMED_MARKS)) compact(counter, marks);
}

export function addMark(state: State, scope: string, counter: KeyedCounter, mark: Mark): void {
  for (const list of listsToWrite(counter, mark.key)) {
    const marks = (state.get(scope, list) as Mark[] | undefined) ?? [];
    let at = marks.push(mark) - 1;
    // A call that finishes late keeps the position at which it began.
    for (; at > 0 && (marks[at - 1] as Mark).at > mark.at; at--) marks[at] = marks[at - 1] as Mark;
    marks[at] = mark;
    prune(counter, list, marks, mark);
    state.set(scope, list, marks);
  }
}

/** Settles the open mark at a position: it counts for good, or is taken back. */
export function closeMark(
  state: State,
  scope: string,
  counter: KeyedCounter,
  { key, at }: Pick<Mark, "key" | "at">,
  counts: boolean,
): void {
  for (const list of listsToWrite(counter, key)) {
    const marks = state.get(scope, list) as Mark[] | undefined;
    const index = marks?.findLastIndex((mark) => mark.open && mark.at === at && mark.key === key) ?? -1;
    const mark = marks?.[index];
    if (!marks || !mark) continue;
    if (counts) prune(counter, list, marks, (marks[index] = { ...mark, open: false }));
    else marks.splice(index, 1);
    state.set(scope, list, marks.length > 0 ? marks : undefined);
  }
}
