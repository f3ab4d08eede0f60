// The rules of today over one session, at a cost that does not grow with the log.
import { advance } from "../engine/engine.ts";
import { memoryState, type State } from "../engine/state.ts";
import type { History } from "../event/history.ts";
import type { ResultStep, Session, Step } from "../event/step.ts";
import type { Verdict } from "../event/verdict.ts";
import type { Rule, RuleSet } from "../rules/compile.ts";
import { fateOf, type Fate } from "./fate.ts";
import { visitAll } from "./relevant-steps.ts";

export interface SessionSubject {
  readonly history: History;
  readonly rules: RuleSet;
  readonly session: Session;
  /** The session's own steps. */
  readonly steps: readonly Step[];
}

export function sessionSubject(history: History, rules: RuleSet, session: Session): SessionSubject {
  return { history, rules, session, steps: history.stepsOf(session) };
}

/** Other sessions matter only if a rule that remembers across sessions is about one of this one's steps. */
function dependsOnProject({ rules, steps }: SessionSubject): boolean {
  if (rules.projectStateKey === "") return false;
  // A stop bears on every call, and may stand because of what another session did.
  const about = new Set<Rule>(rules.stops);
  const state = memoryState();
  for (const step of steps) advance(rules, state, step, (rule) => about.add(rule));
  return [...about].some((rule) => rule.isProjectWide);
}

export interface SessionVisitor {
  /** `state` is as the step found it. */
  before?(step: Step, state: State): void;
  after?(step: Step, verdict: Verdict): void;
}

/** Tells the visitor of this session's steps only. */
export function replaySession(subject: SessionSubject, visitor: SessionVisitor): void {
  const { history, rules, session, steps } = subject;
  const state = memoryState();
  function visit(step: Step): void {
    const isOwn = step.session.key === session.key;
    if (isOwn) visitor.before?.(step, state);
    const verdict = advance(rules, state, step);
    if (isOwn && verdict) visitor.after?.(step, verdict);
  }
  if (dependsOnProject(subject))
    visitAll(history, history.sessions(), { step: visit, ended: ({ key }) => state.drop(key) });
  else steps.forEach(visit);
}

export interface Ending {
  readonly fate: Fate;
  readonly result: ResultStep | undefined;
}

/** What became of each call, by its `seq`. */
export function endingsOf(steps: readonly Step[]): Map<number, Ending> {
  const asked = new Set<number>();
  const results = new Map<number, ResultStep>();
  for (const step of steps) {
    if (step.kind === "permission") asked.add(step.call);
    if (step.kind === "result") results.set(step.call, step);
  }
  const endings = new Map<number, Ending>();
  for (const step of steps) {
    if (step.kind !== "call") continue;
    const result = results.get(step.seq);
    endings.set(step.seq, { fate: fateOf(step, asked.has(step.seq), result?.outcome), result });
  }
  return endings;
}
