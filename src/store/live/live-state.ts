import { sessionOf } from "../../event/step.ts";
import { PROJECT, type State } from "../../engine/state.ts";
import { DamagedCacheError } from "../../log/cache.ts";
import type { SessionName } from "../../log/log.ts";
import type { RuleSet } from "../../rules/rule-set.ts";
import type { Store } from "../store.ts";
import { Fold } from "./fold.ts";
import type { RulesInForce } from "./rules-in-force.ts";

const FOLDS_IN_MEMORY = 256;
/** A fold that takes this long has met a huge call. It is saved at once, so that the next hook need not read that call. */
const SLOW_FOLD_MS = 100;
const SLOW_STEP_WEIGHT = 1000;

export interface LiveStateOptions {
  /** Writes a snapshot once this many steps have been folded since the last. Needs the log's write lock. */
  readonly saveEvery: number;
  /** The same for the first snapshot of a process, which may have no second call to answer. */
  readonly firstSaveAfter?: number;
  /** How long one answer may spend catching up, as after a change of rules in a long history. */
  readonly budgetMs: number;
}

/** The engine's state as live answers see it: live events only, in `seq` order. */
export class LiveState {
  readonly #store: Store;
  readonly #options: LiveStateOptions;
  readonly #folds = new Map<string, Fold>();

  constructor(store: Store, options: LiveStateOptions) {
    this.#store = store;
    this.#options = options;
  }

  /** Yields after each piece of work. A whole project is folded from packed steps as far as they go. */
  *#catchUp(
    fold: Fold,
    rules: RuleSet,
    name: SessionName | undefined,
    beforeSeq: number,
  ): Generator<undefined> {
    const store = this.#store;
    for (const { last, steps } of name ? [] : store.steps.liveBatches(fold.seq)) {
      if (store.log.hashAt(last.seq) !== last.hash) throw new DamagedCacheError("it is of another log");
      yield void fold.add(rules, steps, last.seq);
    }
    for (const seq of store.log.liveSeqs(name, fold.seq, beforeSeq)) {
      yield void fold.add(rules, store.projected(seq)?.steps ?? [], seq);
    }
  }

  #fold(rules: RuleSet, rulesKey: string, name: SessionName | undefined, beforeSeq: number): Fold {
    const scope = name ? sessionOf(name.agent, name.session).key : PROJECT;
    const { cache, log } = this.#store;
    const key = `${rulesKey} ${scope}`;
    const known = this.#folds.get(key);
    // The fold leaves the map while it works, so that one that fails halfway through a step is not used again.
    this.#folds.delete(key);
    const fold = known?.isCurrent(cache) ? known : new Fold(cache, log, scope, rulesKey);
    const started = Date.now();
    const deadline = started + this.#options.budgetMs;
    const work = this.#catchUp(fold, rules, name, beforeSeq);
    let isDone = false;
    while (!isDone && Date.now() < deadline) isDone = work.next().done === true;
    const { saveEvery, firstSaveAfter = saveEvery } = this.#options;
    const weight = fold.unsavedSteps * (Date.now() - started > SLOW_FOLD_MS ? SLOW_STEP_WEIGHT : 1);
    if (weight >= (fold.wasSaved ? saveEvery : firstSaveAfter)) fold.save(log);
    this.#folds.set(key, fold);
    if (this.#folds.size > FOLDS_IN_MEMORY) this.#folds.delete(this.#folds.keys().next().value ?? "");
    if (!isDone) throw new Error("it is still reading the earlier history under the current rules");
    return fold;
  }

  /** The state in which the event at `seq` is decided. After a rollback, make a new `LiveState`. */
  before(seq: number, name: SessionName, { ruleSet, key, projectKey }: RulesInForce): State {
    const ofSession = this.#fold(ruleSet, key, name, seq);
    if (ruleSet.projectStateKey === "") return ofSession;
    const ofProject = this.#fold(ruleSet.projectRules(), projectKey, undefined, seq);
    const foldOf = (scope: string): Fold => (scope === PROJECT ? ofProject : ofSession);
    return {
      get: (scope, name) => foldOf(scope).get(scope, name),
      set: (scope, name, value) => foldOf(scope).set(scope, name, value),
    };
  }
}
