// Writes counters: what each kind of step adds, or takes back.
import { appendTo } from "../base/collections.ts";
import type { Action } from "../event/action.ts";
import {
  clockTimeOf,
  type CallStep,
  type PromptStep,
  type ResultStep,
  type TokensStep,
} from "../event/step.ts";
import { tokensSpent } from "../event/tokens.ts";
import type { RuleGroup } from "../rules/group.ts";
import type { KeyedCounter, RuleSet } from "../rules/rule-set.ts";
import { MAYBE, NO, YES } from "../rules/truth.ts";
import { sketchOf } from "../step/sketch.ts";
import { WHOLE_CALL } from "../step/status.ts";
import { mayPrintSummary } from "../step/summaries.ts";
import { claimsOf, unsureClaims, type Claim } from "./claims.ts";
import { clockOf, scopeOf, takePositions } from "./clock.ts";
import { addMark, markOf } from "./marks.ts";
import { settle, type AwaitedCall, type OpenClaim } from "./settling.ts";
import { PROJECT, type State } from "./state.ts";

const NO_RESULT = { outcome: "unknown", secrets: [], output: () => undefined } as const;

/** The command whose status the rest of the line, or its output, may tell. Undefined if the call's is all there is. */
function commandToTrace(
  { counts, unit }: KeyedCounter,
  action: Action,
  actions: readonly Action[],
): number | undefined {
  if (counts === "failed") return unit === "call" ? WHOLE_CALL : action.command?.index;
  if (counts === "ran" || counts === "ended" || unit === "call") return undefined;
  // An action without an effect may be a wrapper of the program that prints.
  const mayTell = mayPrintSummary(action) || (action.effect === "none" && actions.some(mayPrintSummary));
  return mayTell ? action.command?.index : undefined;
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
  return claims.map(({ counter, index, keys, keysBesideSecret, truth, truthIfSecret }) => {
    const at = first + index;
    if (counter.counts === "ran" && truth !== NO) {
      for (const key of keys) addMark(state, scope, counter, markOf(step, at, truth, key, true));
    }
    const action = actions[index] as Action;
    const command = commandToTrace(counter, action, actions);
    const asksStatus = counter.unit !== "call" && (command !== undefined || counter.counts === "succeeded");
    const decidesStatus = command !== WHOLE_CALL && (!asksStatus || (action.command?.decidesStatus ?? true));
    return {
      counter: counter.name,
      at,
      keys,
      keysBesideSecret,
      truth,
      truthIfSecret,
      decidesStatus,
      command,
    };
  });
}

export function countCall(rules: RuleSet, state: State, step: CallStep): void {
  let byScope: Map<string, OpenClaim[]> | undefined;
  for (const group of rules.groups) {
    if (group.counters.length === 0) continue;
    const seen = group.view(step);
    const actions = group.actionsOf(seen);
    const claims = claimsToCount(group, seen, actions);
    if (claims.length === 0) continue;
    for (const scope of scopesOf(rules, step)) {
      const own = claims.filter(({ counter }) => scopeOf(counter, step.session) === scope);
      if (own.length === 0) continue;
      byScope ??= new Map();
      for (const claim of openClaims(state, scope, step, actions, own)) appendTo(byScope, scope, claim);
    }
  }
  for (const [scope, claims] of byScope ?? []) {
    const { seq, secrets } = step;
    const time = clockTimeOf(step);
    const sketch = claims.some(({ command }) => command !== undefined) ? sketchOf(step.actions) : undefined;
    const call = { seq, time, secrets, claims, sketch };
    if (step.finishesAtOnce) settle(rules, state, scope, call, { ...NO_RESULT, time });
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
