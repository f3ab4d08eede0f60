// A pattern is judged in two stages. What the tool, program and effect decide is settled once for each such
// kind of action, so a rule costs nothing on the kinds that it cannot fit.
import type { Action, Effect } from "../../event/action.ts";
import type { CallStep } from "../../event/step.ts";
import type { ProgramTable } from "../../shell/table.ts";
import { spend } from "../effort.ts";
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

export interface MatchContext {
  readonly table: ProgramTable;
  /** The pattern lets an action off, as `except` does. */
  readonly excuses: boolean;
  /** The call is an earlier one whose output held a secret. */
  readonly outputHasSecret: boolean;
  /** Within an `except`: how many arguments the `run` of the pattern around it names. */
  readonly namedArguments?: number;
}

export const ALWAYS: ActionTest = () => YES;
export const UNSURE: ActionTest = () => MAYBE;

export function constantTest(truth: Truth): ActionTest | undefined {
  if (truth === NO) return undefined;
  return truth === YES ? ALWAYS : UNSURE;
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
  return (kind) => {
    spend(matchers.length);
    const tests = matchers.map((matcher) => matcher(kind)).filter((test) => test !== undefined);
    if (tests.length <= 1) return tests[0];
    if (tests.includes(ALWAYS)) return ALWAYS;
    return (action, step, actions) => {
      spend(tests.length);
      let truth: Truth = NO;
      for (const test of tests) {
        truth = or(truth, test(action, step, actions));
        if (truth === YES) break;
      }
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

const MAX_KINDS = 20_000;

/** Remembers what `build` gave for each kind of action. */
export class KindCache<Value> {
  readonly #build: (kind: ActionKind) => Value;
  readonly #byTool = new Map<string, Map<string, { kind: ActionKind; value: Value }[]>>();
  #size = 0;

  constructor(build: (kind: ActionKind) => Value) {
    this.#build = build;
  }

  get(step: CallStep, action: Action): Value {
    const { tool, ownTool } = step;
    const { program, effect } = action;
    let byProgram = this.#byTool.get(ownTool);
    if (!byProgram) this.#byTool.set(ownTool, (byProgram = new Map()));
    let entries = byProgram.get(program);
    if (!entries) byProgram.set(program, (entries = []));
    for (const entry of entries) {
      if (entry.kind.effect === effect && entry.kind.tool === tool) return entry.value;
    }
    const kind = { tool, ownTool, program, effect };
    const value = this.#build(kind);
    entries.push({ kind, value });
    if (++this.#size % MAX_KINDS === 0) this.#byTool.clear();
    return value;
  }
}
