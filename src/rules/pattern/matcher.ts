// A pattern is judged in two stages. What the tool, program and effect decide is settled once for each such
// kind of action, so a rule costs nothing on the kinds that it cannot fit.
import { lazily } from "../../base/lazily.ts";
import type { Action, Effect } from "../../event/action.ts";
import type { CallStep } from "../../event/step.ts";
import type { ProgramTable } from "../../shell/table.ts";
import { currentAccount, priced, spend, type Priced } from "../effort.ts";
import type { OneOrMany, Pattern } from "../rule-file.ts";
import { and, MAYBE, NO, not, or, YES, type Truth } from "../truth.ts";

export interface ActionKind {
  readonly tool: string;
  readonly ownTool: string;
  readonly program: string;
  readonly effect: Effect;
}

/** `actions` is the list that `action` is from: the step's own, unless the rule file describes programs. */
export type ActionTest = (action: Action, step: CallStep, actions: readonly Action[]) => Truth;

/** Gives no test for a kind that cannot fit. */
export type Matcher = (kind: ActionKind) => ActionTest | undefined;

/** What an action has in one place where a pattern has a variable. Empty if that is not known. */
export type ValueFinder = (action: Action, step: CallStep) => readonly string[];

export interface MatchContext {
  readonly table: ProgramTable;
  /** The pattern lets an action off, as `except` does. */
  readonly excuses: boolean;
  /** The call is an earlier one whose output held a secret. */
  readonly outputHasSecret: boolean;
  /** How many arguments `run` names, in this pattern or in the one whose `except` this is. */
  readonly namedArguments: number;
  /** For keys that hold patterns of their own. */
  readonly compile: (patterns: OneOrMany<Pattern>, context: MatchContext) => Matcher;
}

export const ALWAYS: ActionTest = () => YES;
export const UNSURE: ActionTest = () => MAYBE;

export function constantTest(truth: Truth): ActionTest | undefined {
  if (truth === NO) return undefined;
  return truth === YES ? ALWAYS : UNSURE;
}

/** Builds the matcher when a kind of action first reaches it, which in most runs of the hook none does. */
export function lazyMatcher(build: () => Matcher): Matcher {
  const matcher = lazily(build);
  return (kind) => matcher()(kind);
}

export function both(first: ActionTest, second: ActionTest): ActionTest {
  if (first === ALWAYS || second === ALWAYS) return first === ALWAYS ? second : first;
  return (action, step, actions) => {
    const truth = first(action, step, actions);
    return truth === NO ? NO : and(truth, second(action, step, actions));
  };
}

/** What it costs to settle a pattern for one kind of action, in the units of effort.ts. */
const BUILDING = 10;

/** Tests run in the order given, so put the cheap ones first. */
export function allMatchers(matchers: readonly Matcher[]): Matcher {
  return (kind) => {
    spend(BUILDING);
    let all = ALWAYS;
    for (const matcher of matchers) {
      const test = matcher(kind);
      if (!test) return undefined;
      all = both(all, test);
    }
    return all;
  };
}

export function anyMatcher(matchers: readonly Matcher[]): Matcher {
  if (matchers.length === 1 && matchers[0]) return matchers[0];
  return (kind) => {
    spend(matchers.length);
    const tests = matchers.map((matcher) => matcher(kind)).filter((test) => test !== undefined);
    if (tests.length <= 1) return tests[0];
    if (tests.includes(ALWAYS)) return ALWAYS;
    return (action, step, actions) => {
      spend(tests.length);
      let truth: Truth = NO;
      for (const test of tests) if ((truth = or(truth, test(action, step, actions))) === YES) break;
      return truth;
    };
  };
}

export function negated(matcher: Matcher): Matcher {
  return (kind) => {
    const test = matcher(kind);
    if (!test) return ALWAYS;
    return test === ALWAYS ? undefined : (action, step, actions) => not(test(action, step, actions));
  };
}

/** Remembers the result for the latest call, so that a call with many actions is gone through once. */
export function perCall<Result>(
  work: (step: CallStep, actions: readonly Action[]) => Result,
): (step: CallStep, actions: readonly Action[]) => Result {
  let last: { step: CallStep; actions: readonly Action[]; account: object; result: Result } | undefined;
  return (step, actions) => {
    const account = currentAccount();
    if (last?.step !== step || last.actions !== actions || last.account !== account) {
      last = { step, actions, account, result: work(step, actions) };
    }
    return last.result;
  };
}

const MAX_KINDS = 20_000;

/** Remembers what `build` gave for each kind of action. Each call is charged once for each of its kinds. */
export class KindCache<Value> {
  readonly #build: (kind: ActionKind) => Value;
  readonly #byTool = new Map<
    string,
    Map<string, { kind: ActionKind; built: Priced<Value>; paidBy: object }[]>
  >();
  #size = 0;
  #lastStep: CallStep | undefined;

  constructor(build: (kind: ActionKind) => Value) {
    this.#build = build;
  }

  get(step: CallStep, action: Action): Value {
    // Forgetting in the middle of a call would charge it twice for a kind.
    if (this.#size > MAX_KINDS && step !== this.#lastStep) {
      this.#byTool.clear();
      this.#size = 0;
    }
    this.#lastStep = step;
    const { tool, ownTool } = step;
    const { program, effect } = action;
    const account = currentAccount();
    let byProgram = this.#byTool.get(ownTool);
    if (!byProgram) this.#byTool.set(ownTool, (byProgram = new Map()));
    let entries = byProgram.get(program);
    if (!entries) byProgram.set(program, (entries = []));
    for (const entry of entries) {
      if (entry.kind.effect !== effect || entry.kind.tool !== tool) continue;
      if (entry.paidBy !== account) spend(entry.built.cost);
      entry.paidBy = account;
      return entry.built.value;
    }
    const kind = { tool, ownTool, program, effect };
    const built = priced(() => this.#build(kind));
    entries.push({ kind, built, paidBy: account });
    this.#size++;
    return built.value;
  }
}
