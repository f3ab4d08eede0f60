// Compiles `after`, `requires`, `limit` and `finally` to counters.
import { parseDuration } from "../base/duration.ts";
import type { MatchContext } from "./pattern/matcher.ts";
import { compilePatterns, compilePromptPatterns, mentionsSecret, namesTarget } from "./pattern/pattern.ts";
import { listOf, type Limit, type OneOrMany, type Pattern, type Window } from "./rule-file.ts";
import type * as Written from "./rule-file.ts";
import type { CompiledCondition, KeyedCounter } from "./rule-set.ts";

const PROJECT_MEMORY = "30d";

type Shared = Window & { readonly ok?: boolean };

interface Recipe extends Pick<KeyedCounter, "counts" | "unit" | "threshold"> {
  readonly patterns: readonly Pattern[];
  readonly window: Window;
  /** A `since` counter is never too old. */
  readonly isBoundary?: true;
}

/** The counters of one group of rules. Equal conditions share one. */
export class CounterBuilder {
  readonly #context: MatchContext;
  readonly #all: Map<string, KeyedCounter>;
  readonly #byRecipe = new Map<string, KeyedCounter>();

  /** `all` holds the counters of every group, by name. */
  constructor(context: MatchContext, all: Map<string, KeyedCounter>) {
    this.#context = context;
    this.#all = all;
  }

  get counters(): KeyedCounter[] {
    return [...this.#byRecipe.values()];
  }

  condition(
    written: OneOrMany<Written.Condition>,
    counts: KeyedCounter["counts"],
    shared: Shared = {},
  ): CompiledCondition {
    return { needs: "any", of: listOf(written).map((one) => this.#oneCondition(one, counts, shared)) };
  }

  limit({ calls, tokens, ...window }: Limit, patterns: readonly Pattern[]): CompiledCondition {
    const common = { counts: "ran", window } as const;
    const of: KeyedCounter[] = [];
    if (calls !== undefined)
      of.push(this.#counter({ ...common, unit: "command", threshold: calls, patterns }));
    if (tokens !== undefined) {
      const unkeyed = { ...window, same: undefined };
      of.push(this.#counter({ ...common, unit: "token", threshold: tokens, patterns: [], window: unkeyed }));
    }
    return { needs: "any", of };
  }

  #oneCondition(
    written: Written.Condition,
    counts: KeyedCounter["counts"],
    outer: Shared,
  ): CompiledCondition {
    const { since, within, same, scope, ok, all, any, ...pattern } = { ...outer, ...written };
    const window = { since, within, same, scope };
    const parts = (all ?? any)?.map((part) => this.#oneCondition(part, counts, { ...window, ok }));
    if (parts) return { needs: all ? "all" : "any", of: parts };
    const patterns = [pattern];
    return this.#counter({
      counts: ok ? "succeeded" : counts,
      unit: "action",
      threshold: 1,
      patterns,
      window,
    });
  }

  #boundary({ since, scope }: Window): KeyedCounter | undefined {
    if (since === undefined) return undefined;
    const window = { scope: scope === "project" ? scope : undefined };
    const patterns = listOf(since);
    return this.#counter({ counts: "ran", unit: "action", threshold: 1, patterns, window, isBoundary: true });
  }

  #counter(recipe: Recipe): KeyedCounter {
    const key = JSON.stringify(recipe);
    const known = this.#byRecipe.get(key);
    if (known) return known;
    const counter = this.#build(recipe);
    this.#byRecipe.set(key, counter);
    this.#all.set(counter.name, counter);
    return counter;
  }

  #build({ counts, unit, threshold, patterns, window, isBoundary }: Recipe): KeyedCounter {
    const isProjectWide = window.scope === "project";
    const within = window.within ?? (isProjectWide && !isBoundary ? PROJECT_MEMORY : "");
    const since = this.#boundary(window);
    // The project's counters are numbered apart, so that other rules can change without renaming them.
    const number = [...this.#all.values()].filter((other) => other.isProjectWide === isProjectWide).length;
    const name = `${isProjectWide ? "p" : "s"}${number}`;
    const readsOutput = window.same === "secret" || mentionsSecret(patterns);
    return {
      name,
      nameOfPartial: `${name}?`,
      nameOfAll: `${name}*`,
      isProjectWide,
      isPerTurn: window.scope === "turn",
      counts,
      unit,
      threshold,
      same: window.same,
      within: parseDuration(within),
      since,
      matcher: compilePatterns(patterns, this.#context),
      matcherIfSecret: readsOutput
        ? compilePatterns(patterns, { ...this.#context, outputHasSecret: true })
        : undefined,
      prompt: compilePromptPatterns(patterns),
      splitsCommands: unit === "action" && patterns.every(namesTarget),
    };
  }
}

/** Whether any condition of the clause looks beyond its own session. */
export function looksAtProject(clause: Written.ClauseDefinition): boolean {
  const isWide = (condition: Written.Condition): boolean =>
    condition.scope === "project" || (condition.all ?? condition.any ?? []).some(isWide);
  return [clause.after, clause.requires, clause.limit, clause.finally].some((written) =>
    listOf<Written.Condition>(written).some(isWide),
  );
}
