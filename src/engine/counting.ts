// Writes counters: what each kind of step adds, or takes back.
import type { Action } from "../event/action.ts";
import type { CallStep, PromptStep, ResultStep, TokensStep } from "../event/step.ts";
import type { Counter, RuleSet } from "../rules/rule-set.ts";
import { NO, YES, type Truth } from "../rules/truth.ts";
import { claimsOf } from "./claims.ts";
import { clockOf, scopeOf, takePositions } from "./clock.ts";
import { addMark, closeMark, markOf } from "./marks.ts";
import { PROJECT, type State } from "./state.ts";

/** A claim of a call that has no result yet. */
interface OpenClaim {
  readonly counter: string;
  readonly at: number;
  readonly keys: readonly string[];
  readonly truth: Truth;
  readonly truthIfSecret: Truth;
  /** The call's success would prove this action's. */
  readonly decidesStatus: boolean;
}

interface OpenCall {
  readonly seq: number;
  readonly time: number;
  readonly claims: OpenClaim[];
}

type Ending = Pick<ResultStep, "outcome" | "secrets">;

const AT_ONCE: Ending = { outcome: "unknown", secrets: [] };

function openCallKey(seq: number): string {
  return `call ${seq}`;
}

function hasCounted({ counts }: Counter, claim: OpenClaim, { outcome }: Ending): boolean {
  if (outcome === "rejected" || outcome === "denied") return false;
  if (counts === "succeeded") return outcome === "ok" && claim.decidesStatus;
  return counts === "ran" || outcome !== "failed";
}

function settle(rules: RuleSet, state: State, scope: string, call: OpenCall, ending: Ending): void {
  for (const claim of call.claims) {
    const counter = rules.counters.get(claim.counter);
    if (!counter) continue;
    const { at } = claim;
    const counts = hasCounted(counter, claim, ending);
    const sawSecret = ending.secrets.length > 0 && counter.matcherIfSecret !== undefined;
    const wasOpen = counter.counts === "ran" && claim.truth !== NO;
    for (const key of wasOpen ? claim.keys : [])
      closeMark(state, scope, counter, { key, at }, counts && !sawSecret);
    const truth = sawSecret ? claim.truthIfSecret : claim.truth;
    if (!counts || truth === NO || (wasOpen && !sawSecret)) continue;
    const keys = counter.same === "secret" ? new Set([...claim.keys, ...ending.secrets]) : claim.keys;
    for (const key of keys) addMark(state, scope, counter, markOf(call, at, truth, key, false));
  }
}

function decidesStatus(counter: Counter, action: Action | undefined): boolean {
  return counter.counts === "succeeded" && (action?.command?.decidesStatus ?? true);
}

export function countCall(rules: RuleSet, state: State, step: CallStep): void {
  let calls: Map<string, OpenCall> | undefined;
  for (const group of rules.groups) {
    if (group.counters.length === 0) continue;
    const actions = group.actionsOf(step);
    let ofSession: number | undefined;
    let ofProject: number | undefined;
    for (const { counter, index, keys, truth, truthIfSecret } of claimsOf(group, step, actions)) {
      const scope = scopeOf(counter, step.session);
      const first = counter.isProjectWide
        ? (ofProject ??= takePositions(state, scope, actions.length))
        : (ofSession ??= takePositions(state, scope, actions.length));
      const at = first + index;
      if (counter.counts === "ran" && truth !== NO) {
        for (const key of keys) addMark(state, scope, counter, markOf(step, at, truth, key, true));
      }
      const call = calls?.get(scope) ?? { seq: step.seq, time: step.time, claims: [] };
      (calls ??= new Map()).set(scope, call);
      const decides = decidesStatus(counter, actions[index]);
      call.claims.push({ counter: counter.name, at, keys, truth, truthIfSecret, decidesStatus: decides });
    }
  }
  for (const [scope, call] of calls ?? []) {
    if (step.finishesAtOnce) settle(rules, state, scope, call, AT_ONCE);
    else state.set(scope, openCallKey(step.seq), call);
  }
}

function settleIn(rules: RuleSet, state: State, scope: string, step: ResultStep): void {
  const key = openCallKey(step.call);
  const call = state.get(scope, key) as OpenCall | undefined;
  if (!call) return;
  state.set(scope, key, undefined);
  settle(rules, state, scope, call, step);
}

export function countResult(rules: RuleSet, state: State, step: ResultStep): void {
  if (rules.counters.size === 0) return;
  settleIn(rules, state, step.session.key, step);
  if (rules.projectStateKey !== "") settleIn(rules, state, PROJECT, step);
}

/** Call it once the prompt's turn has begun: the prompt is that turn's first position. */
export function countPrompt(rules: RuleSet, state: State, step: PromptStep): void {
  let ofProject: number | undefined;
  for (const counter of rules.counters.values()) {
    const truth = counter.prompt?.(step) ?? NO;
    if (truth === NO) continue;
    const scope = scopeOf(counter, step.session);
    const at = counter.isProjectWide
      ? (ofProject ??= takePositions(state, scope, 1))
      : clockOf(state, scope).turn;
    addMark(state, scope, counter, markOf(step, at, truth, "", false));
  }
}

/** What is read back from the cache was counted when it was first sent. */
export function countTokens(rules: RuleSet, state: State, step: TokensStep): void {
  const spent = step.tokens.input + step.tokens.cacheWrite + step.tokens.output;
  for (const counter of rules.counters.values()) {
    if (counter.unit !== "token" || spent <= 0) continue;
    const scope = scopeOf(counter, step.session);
    const mark = markOf(step, takePositions(state, scope, 1), YES, "", false);
    addMark(state, scope, counter, { ...mark, least: spent, most: spent });
  }
}
