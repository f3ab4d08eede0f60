// Brings a fold up to a place in the log, taking the steps in the order in which replay does.
//
// Live events come in `seq` order, so a fold just goes on from where it is. An import puts events into the past.
// The fold then starts again, with a backlog: all steps up to that import, sorted by time.
import type { Step } from "../../event/step.ts";
import { DamagedCacheError } from "../../log/cache.ts";
import type { Log, SessionName } from "../../log/log.ts";
import type { RuleSet } from "../../rules/rule-set.ts";
import { callStepOf, stepsOfEvent } from "../../step/steps.ts";
import { batchOf } from "../projection.ts";
import type { Store } from "../store.ts";
import type { Fold } from "./fold.ts";

export interface FoldGoal {
  /** Undefined for the whole project. */
  readonly name: SessionName | undefined;
  readonly rules: RuleSet;
  readonly beforeSeq: number;
  /** No rule can tell whether steps before this time were folded. */
  readonly from: number;
  /** False for an answer of the first release, which rested on live events alone. */
  readonly seesImports: boolean;
  /** The imported copy of the call that is being judged. It is no part of that call's past. */
  readonly importedCopy?: number | undefined;
}

const PAGE_SIZE = 1024;
const CLOCK_SLACK_MS = 3_600_000;

function seqsWhere(log: Log, { name }: FoldGoal, condition: string, ...values: number[]): number[] {
  const scope = name ? "session = ? AND agent = ? AND" : "";
  const names = name ? [name.session, name.agent] : [];
  const sql = `SELECT seq FROM events WHERE ${scope} ${condition}`;
  return log.connection.rows<[number]>(sql, ...names, ...values).flat();
}

/** The latest event after `afterSeq` that changes the past: an imported one, or a live call that replaces one. 0 if none. */
function lastRewrite(log: Log, goal: FoldGoal, afterSeq: number): number {
  const kinds = ["source = 'imported'", "source = 'live' AND +kind = 'call' AND +about IS NOT NULL"];
  const latest = kinds.flatMap((kind) => {
    const condition = `${kind} AND seq > ? AND seq < ? AND time >= ? ORDER BY seq DESC LIMIT 1`;
    return seqsWhere(log, goal, condition, afterSeq, goal.beforeSeq, goal.from);
  });
  return Math.max(0, ...latest);
}

/** Comes from the session's own events, so that it never waits for the rest of the log. Calls are left unparsed. */
function sessionBacklog(store: Store, goal: FoldGoal, lastSeq: number): Step[] {
  const { log } = store;
  const events = seqsWhere(log, goal, "seq <= ? ORDER BY seq", lastSeq).flatMap(
    (seq) => log.event(seq) ?? [],
  );
  const last = events.at(-1);
  if (!last) return [];
  const projected = events.map((event) => ({ event, steps: stepsOfEvent(event, []) }));
  const { steps, corrections } = batchOf(log, projected, last);
  const corrected = steps.flatMap(({ step }): Step[] => {
    const correction = corrections.get(step.seq);
    if (correction === "copy") return [];
    return [correction && step.kind === "result" ? { ...step, outcome: correction } : step];
  });
  return corrected.sort((one, other) => one.time - other.time);
}

function projectBacklog(store: Store, from: number, lastSeq: number): Step[] {
  const steps: Step[] = [];
  store.steps.forEachStepSince(from, (step) => step.seq <= lastSeq && steps.push(step));
  return steps;
}

function* foldBacklog(store: Store, fold: Fold, goal: FoldGoal): Generator<"loaded" | undefined> {
  const { backlog } = fold;
  if (!backlog || backlog.isDone) return;
  if (!fold.backlogSteps) {
    while (!goal.name && store.packTowards(fold.seq)) yield;
    fold.backlogSteps = goal.name
      ? sessionBacklog(store, goal, fold.seq)
      : projectBacklog(store, backlog.from, fold.seq);
    yield "loaded";
  }
  for (let step; (step = fold.backlogSteps[backlog.folded]);) {
    const unparsed = goal.name && step.kind === "call" ? store.log.event(step.seq) : undefined;
    if (step.seq !== backlog.without) fold.add(goal.rules, unparsed ? callStepOf(unparsed) : step);
    backlog.folded++;
    yield;
  }
  backlog.isDone = true;
  fold.backlogSteps = undefined;
}

/** A whole project is folded from packed steps as far as they go, since those need no parsing. */
function* foldPacked(store: Store, fold: Fold, { rules }: FoldGoal): Generator<undefined> {
  for (const { last, steps } of store.steps.liveBatches(fold.seq)) {
    if (store.log.hashAt(last.seq) !== last.hash) throw new DamagedCacheError("it is of another log");
    for (const [index, step] of steps.entries()) {
      fold.add(rules, step);
      fold.seq = step.seq;
      if (steps[index + 1]?.seq !== step.seq) yield;
    }
    fold.seq = last.seq;
  }
}

function* foldLive(store: Store, fold: Fold, goal: FoldGoal): Generator<undefined> {
  const condition = `source = 'live' AND seq > ? AND seq < ? ORDER BY seq LIMIT ${PAGE_SIZE}`;
  for (let seqs: number[] | undefined; !seqs || seqs.length === PAGE_SIZE;) {
    seqs = seqsWhere(store.log, goal, condition, fold.seq, goal.beforeSeq);
    for (const seq of seqs) {
      for (const step of store.projected(seq)?.steps ?? []) fold.add(goal.rules, step);
      fold.seq = seq;
      yield;
    }
  }
}

/** Yields wherever the fold may be saved and taken up later, and says when it has only loaded its backlog. */
export function* catchUp(store: Store, fold: Fold, goal: FoldGoal): Generator<"loaded" | undefined> {
  const { beforeSeq, from, importedCopy: without } = goal;
  const unbegun = { from, without: undefined, folded: 0, isDone: true };
  // The fold's window starts too late if it was begun under a clock that was far ahead.
  if (fold.backlog && fold.backlog.from > from + CLOCK_SLACK_MS) fold.restart(0, unbegun);
  if (goal.seesImports) {
    const hidesCopy = without !== undefined && without !== fold.backlog?.without;
    const lastSeq = hidesCopy ? beforeSeq - 1 : lastRewrite(store.log, goal, fold.seq);
    if (lastSeq > 0) fold.restart(lastSeq, { from, without, folded: 0, isDone: false });
  }
  if (fold.seq === 0 && from > 0) {
    const [first = beforeSeq] = seqsWhere(store.log, goal, "time >= ? ORDER BY seq LIMIT 1", from);
    fold.restart(Math.min(first, beforeSeq) - 1, unbegun);
  }
  yield* foldBacklog(store, fold, goal);
  if (!goal.name) yield* foldPacked(store, fold, goal);
  yield* foldLive(store, fold, goal);
}
