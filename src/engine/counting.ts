// Writes counters: what each kind of step adds, or takes back.
import type { Action } from "../event/action.ts";
import type { CallStep, PromptStep, ResultStep, TokensStep } from "../event/step.ts";
import { tokensSpent } from "../event/tokens.ts";
import type { RuleGroup } from "../rules/group.ts";
import type { KeyedCounter, RuleSet } from "../rules/rule-set.ts";
import { MAYBE, NO, YES } from "../rules/truth.ts";
import { claimsOf, unsureClaims, type Claim } from "./claims.ts";
import { clockOf, scopeOf, takePositions } from "./clock.ts";
import { addMark, closeMark, markOf } from "./marks.ts";
import { putOpenCall, takeOpenCall, type AwaitedCall, type OpenClaim } from "./open-calls.ts";
import { PROJECT, type State } from "./state.ts";

type CallEnding = Pick<ResultStep, "outcome" | "secrets" | "time">;

const NO_CLAIMS: readonly Claim[] = [];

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

function openCall(
  rules: RuleSet,
  state: State,
  scope: string,
  step: CallStep,
  claims: OpenClaim[] | undefined,
): void {
  if (!claims) return;
  const call = { seq: step.seq, time: step.time, secrets: step.secrets, claims };
  if (step.finishesAtOnce)
    settle(rules, state, scope, call, { outcome: "unknown", secrets: [], time: step.time });
  else putOpenCall(state, scope, call);
}

export function countCall(rules: RuleSet, state: State, step: CallStep): void {
  let ofSession: OpenClaim[] | undefined;
  let ofProject: OpenClaim[] | undefined;
  for (const group of rules.groups) {
    if (group.counters.length === 0) continue;
    const actions = group.actionsOf(step);
    const claims = claimsToCount(group, step, actions);
    if (claims.length === 0) continue;
    const wide =
      rules.projectStateKey === "" ? NO_CLAIMS : claims.filter(({ counter }) => counter.isProjectWide);
    const narrow = wide.length === 0 ? claims : claims.filter(({ counter }) => !counter.isProjectWide);
    if (wide.length > 0) ofProject = joined(ofProject, openClaims(state, PROJECT, step, actions, wide));
    if (narrow.length > 0)
      ofSession = joined(ofSession, openClaims(state, step.session.key, step, actions, narrow));
  }
  openCall(rules, state, step.session.key, step, ofSession);
  openCall(rules, state, PROJECT, step, ofProject);
}

function joined(earlier: OpenClaim[] | undefined, later: OpenClaim[]): OpenClaim[] {
  return earlier ? earlier.concat(later) : later;
}

function settleIn(rules: RuleSet, state: State, scope: string, step: ResultStep): void {
  const call = takeOpenCall(state, scope, step.call);
  if (call) settle(rules, state, scope, call, step);
}

export function countResult(rules: RuleSet, state: State, step: ResultStep): void {
  if (rules.counters.size === 0) return;
  settleIn(rules, state, step.session.key, step);
  if (rules.projectStateKey !== "") settleIn(rules, state, PROJECT, step);
}

function promptClaims(group: RuleGroup, step: PromptStep): Pick<Claim, "counter" | "truth">[] {
  const listening = group.counters.filter((counter) => counter.prompt);
  const truths = group.bounded(() => listening.map((counter) => counter.prompt?.(step) ?? NO));
  return listening.map((counter, at) => ({ counter, truth: truths?.[at] ?? MAYBE }));
}

/** Call it once the prompt's turn has begun: the prompt is that turn's first position. */
export function countPrompt(rules: RuleSet, state: State, step: PromptStep): void {
  let ofProject: number | undefined;
  for (const { counter, truth } of rules.groups.flatMap((group) => promptClaims(group, step))) {
    if (truth === NO) continue;
    const scope = scopeOf(counter, step.session);
    const at = counter.isProjectWide
      ? (ofProject ??= takePositions(state, scope, 1))
      : clockOf(state, scope).turn;
    addMark(state, scope, counter, markOf(step, at, truth, "", false));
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
