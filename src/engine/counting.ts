// Writes counters: what each kind of step adds, or takes back.
import { appendTo } from "../base/collections.ts";
import type { Action } from "../event/action.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import type { CallStep, PromptStep, ResultStep, TokensStep } from "../event/step.ts";
import { tokensSpent } from "../event/tokens.ts";
import type { RuleGroup } from "../rules/group.ts";
import type { KeyedCounter, RuleSet } from "../rules/rule-set.ts";
import { MAYBE, NO, YES, type Truth } from "../rules/truth.ts";
import { claimsOf, unsureClaims, type Claim } from "./claims.ts";
import { clockOf, scopeOf, takePositions } from "./clock.ts";
import { addMark, closeMark, markOf } from "./marks.ts";
import { PROJECT, type State } from "./state.ts";

type CallEnding = Pick<ResultStep, "outcome" | "secrets" | "time" | "erased">;

interface OpenClaim {
  readonly counter: string;
  readonly at: number;
  readonly keys: readonly string[];
  readonly truth: Truth;
  readonly truthIfSecret: Truth;
  /** The call's success would prove this action's. */
  readonly decidesStatus: boolean;
}

/** A call whose result some counter is waiting for. The state holds it under `open SEQ`. */
interface AwaitedCall {
  readonly seq: number;
  readonly time: number;
  /** The secrets of its input, which its result repeats. */
  readonly secrets: readonly string[];
  readonly claims: readonly OpenClaim[];
}

function hasCounted({ counts }: KeyedCounter, claim: OpenClaim, { outcome }: CallEnding): boolean {
  if (outcome === "rejected" || outcome === "denied") return false;
  if (counts === "succeeded") return outcome === "ok" && claim.decidesStatus;
  return counts === "ran" || outcome !== "failed";
}

function settle(rules: RuleSet, state: State, scope: string, call: AwaitedCall, ending: CallEnding): void {
  const printed =
    call.secrets.length === 0
      ? ending.secrets
      : ending.secrets.filter((secret) => !call.secrets.includes(secret));
  for (const claim of call.claims) {
    const counter = rules.counters.get(claim.counter);
    if (!counter) continue;
    const { at } = claim;
    const counts = hasCounted(counter, claim, ending);
    const sawSecret = printed.length > 0 && counter.matcherIfSecret !== undefined;
    const wasOpen = counter.counts === "ran" && claim.truth !== NO;
    for (const key of wasOpen ? claim.keys : [])
      closeMark(state, scope, counter, { key, at }, counts && !sawSecret);
    // An erased output may have held any secret.
    if (ending.erased && counts && counter.matcherIfSecret && claim.truthIfSecret !== NO)
      addMark(state, scope, counter, markOf(call, at, MAYBE, counter.same ? ANY_TEXT : "", false));
    const truth = sawSecret ? claim.truthIfSecret : claim.truth;
    if (!counts || truth === NO || (wasOpen && !sawSecret)) continue;
    const keys = counter.same === "secret" ? new Set([...claim.keys, ...printed]) : claim.keys;
    // A call that had to finish is dated by its end. Otherwise a suite that outlasts `within` would never count.
    const when = counter.counts === "ran" ? call : { seq: call.seq, time: ending.time };
    for (const key of keys) addMark(state, scope, counter, markOf(when, at, truth, key, false));
  }
}

function claimsToCount(group: RuleGroup, step: CallStep, actions: readonly Action[]): readonly Claim[] {
  if (step.erased) return unsureClaims(group, step);
  return group.bounded(() => claimsOf(group, step, actions)) ?? unsureClaims(group, step);
}

function openClaims(
  state: State,
  scope: string,
  step: CallStep,
  actions: readonly Action[],
  claims: readonly Claim[],
): OpenClaim[] {
  const first = takePositions(state, scope, actions.length);
  return claims.map(({ counter, index, keys, truth, truthIfSecret }) => {
    const at = first + index;
    if (counter.counts === "ran" && truth !== NO) {
      for (const key of keys) addMark(state, scope, counter, markOf(step, at, truth, key, true));
    }
    const decidesStatus = counter.counts === "succeeded" && (actions[index]?.command?.decidesStatus ?? true);
    return { counter: counter.name, at, keys, truth, truthIfSecret, decidesStatus };
  });
}

export function countCall(rules: RuleSet, state: State, step: CallStep): void {
  let byScope: Map<string, OpenClaim[]> | undefined;
  for (const group of rules.groups) {
    if (group.counters.length === 0) continue;
    const actions = group.actionsOf(step);
    const claims = claimsToCount(group, step, actions);
    if (claims.length === 0) continue;
    for (const scope of scopesOf(rules, step)) {
      const own = claims.filter(({ counter }) => scopeOf(counter, step.session) === scope);
      if (own.length === 0) continue;
      byScope ??= new Map();
      for (const claim of openClaims(state, scope, step, actions, own)) appendTo(byScope, scope, claim);
    }
  }
  for (const [scope, claims] of byScope ?? []) {
    const { seq, time, secrets } = step;
    const call = { seq, time, secrets, claims };
    if (step.finishesAtOnce) settle(rules, state, scope, call, { outcome: "unknown", secrets: [], time });
    else state.set(scope, `open ${seq}`, call);
  }
}

function scopesOf(rules: RuleSet, { session }: CallStep | ResultStep): string[] {
  return rules.projectStateKey === "" ? [session.key] : [session.key, PROJECT];
}

export function countResult(rules: RuleSet, state: State, step: ResultStep): void {
  if (rules.counters.size === 0) return;
  for (const scope of scopesOf(rules, step)) {
    const call = state.get(scope, `open ${step.call}`) as AwaitedCall | undefined;
    if (!call) continue;
    state.set(scope, `open ${step.call}`, undefined);
    settle(rules, state, scope, call, step);
  }
}

/** Call it once the prompt's turn has begun: the prompt is that turn's first position. */
export function countPrompt(rules: RuleSet, state: State, step: PromptStep): void {
  let ofProject: number | undefined;
  for (const group of rules.groups) {
    const listening = group.counters.filter((counter) => counter.prompt);
    const truths = group.bounded(() => listening.map((counter) => counter.prompt?.(step)));
    for (const [index, counter] of listening.entries()) {
      const truth = truths?.[index] ?? MAYBE;
      if (truth === NO) continue;
      const scope = scopeOf(counter, step.session);
      const at = counter.isProjectWide
        ? (ofProject ??= takePositions(state, scope, 1))
        : clockOf(state, scope).turn;
      addMark(state, scope, counter, markOf(step, at, truth, "", false));
    }
  }
}

export function countTokens(rules: RuleSet, state: State, step: TokensStep): void {
  for (const counter of rules.tokenCounters) {
    const spent = tokensSpent(step.tokens);
    if (spent <= 0) continue;
    const scope = scopeOf(counter, step.session);
    const mark = markOf(step, takePositions(state, scope, 1), YES, "", false);
    addMark(state, scope, counter, { ...mark, least: spent, most: spent });
  }
}
