// A variable is a whole word `$name` in a pattern, which a condition's `same` names. For matching it is a `*`.
// What stood in its place is then the action's key, as a path is under `same: path`.
import { rewrite, type Json } from "../../base/json.ts";
import type { Action } from "../../event/action.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import type { CallStep } from "../../event/step.ts";
import { resolvePath } from "../../shell/paths.ts";
import { spend } from "../effort.ts";
import { listOf, type OneOrMany, type Pattern } from "../rule-file.ts";
import { NO } from "../truth.ts";
import { mapKeys, type ValueForms } from "./keys.ts";
import { KindCache, type MatchContext, type ValueFinder } from "./matcher.ts";
import { compilePatterns } from "./pattern.ts";
import { byNamedArguments, spellingsOf } from "./run-words.ts";
import { withScriptSpellings } from "./scripts.ts";

/** A value for each variable, by `$name`. */
export type Binding = Readonly<Record<string, string>>;

/** Every way in which an action gives the variables a value. `rm a b` gives `args: $file` two. */
export type Binder = (action: Action, step: CallStep, actions: readonly Action[]) => readonly Binding[];

export const VARIABLE = /^\$[A-Za-z_]\w*$/;
const WITHIN_WORDS = /(?<=^|[\s=])\$[A-Za-z_]\w*(?=\s|$)/g;
const MAX_BINDINGS = 256;

/** In `run`, and in the list form of `options` and `env`, a variable may follow a space or `=`. */
function replaceIn(value: unknown, form: keyof ValueForms, replace: (variable: string) => string): Json {
  const holdsWords =
    form === "commands" || (form === "named" && (typeof value === "string" || Array.isArray(value)));
  return rewrite(value as Json, (text, key) => {
    if (typeof text !== "string" || key === "regex") return undefined;
    return text.replace(holdsWords ? WITHIN_WORDS : VARIABLE, replace);
  });
}

/** The words in one key's value that have the form of a variable. */
export function variablesInValue(value: unknown, form: keyof ValueForms): string[] {
  const found: string[] = [];
  replaceIn(value, form, (variable) => {
    found.push(variable);
    return variable;
  });
  return found;
}

/** The variables to which the pattern can give a value. With `form`, only those in keys of that form. */
export function variablesIn(pattern: Pattern, form?: keyof ValueForms): string[] {
  return mapKeys(pattern, ({ takes, binds }, value) =>
    binds && takes === (form ?? takes) ? variablesInValue(value, takes) : [],
  ).flat();
}

export function withWildcards(pattern: Pattern, variables: readonly string[]): Pattern {
  if (variables.length === 0) return pattern;
  const entries = mapKeys(pattern, ({ takes, binds }, value, name) => [
    name,
    binds ? replaceIn(value, takes, (word) => (variables.includes(word) ? "*" : word)) : value,
  ]);
  return Object.fromEntries(entries) as Pattern;
}

/** One pattern for each entry of `run`, since each has its variables in places of its own. */
function alternativesIn(patterns: OneOrMany<Pattern>, context: MatchContext): Pattern[] {
  return listOf(patterns)
    .flatMap((pattern) => withScriptSpellings(pattern, context.table))
    .flatMap((pattern) =>
      pattern.run
        ? listOf(pattern.run)
            .flatMap((run) => spellingsOf(run, context.table))
            .map((run) => ({ ...pattern, run }))
        : pattern,
    );
}

/** The values that a variable has in every one of its places. An unknown one agrees with any. */
function valueFinder(
  pattern: Pattern,
  variable: string,
  isPath: boolean,
  context: MatchContext,
): ValueFinder {
  const [namedArguments = 0] = byNamedArguments(
    withWildcards(pattern, variablesIn(pattern)).run ?? [],
    context.table,
  ).keys();
  const finders = mapKeys(pattern, ({ takes, binds }, value) =>
    binds && variablesInValue(value, takes).includes(variable)
      ? binds(value, variable, { ...context, namedArguments })
      : [],
  ).flat();
  return (action, step) => {
    const cwd = action.command?.cwd ?? step.cwd ?? ANY_TEXT;
    const normal = (word: string): string =>
      isPath ? resolvePath(cwd, word) : word.replace(/^\.\/(?=.)/, "");
    const places = finders.map((find) => find(action, step).map(normal));
    const [first = [ANY_TEXT], ...others] = places.filter(
      (values) => values.length > 0 && values[0] !== ANY_TEXT,
    );
    spend(first.length * others.flat().length);
    return [...new Set(first)].filter((value) => others.every((values) => values.includes(value)));
  };
}

/** `paths` are the variables that stand for a path somewhere in the rule. Their words are made absolute. */
export function compileBinder(
  patterns: OneOrMany<Pattern>,
  variables: readonly string[],
  paths: readonly string[],
  context: MatchContext,
): Binder {
  const alternatives = alternativesIn(patterns, context).map((pattern) => ({
    tests: new KindCache(compilePatterns(withWildcards(pattern, variables), context)),
    finders: variables.map((name) => ({
      name,
      find: valueFinder(pattern, name, paths.includes(name), context),
    })),
  }));
  return (action, step, actions) =>
    alternatives.flatMap(({ tests, finders }) => {
      if ((tests.get(step, action)?.(action, step, actions) ?? NO) === NO) return [];
      let bindings: Binding[] = [{}];
      for (const { name, find } of finders) {
        const found = find(action, step);
        const values = bindings.length * found.length > MAX_BINDINGS ? [ANY_TEXT] : found;
        bindings = bindings.flatMap((binding) => values.map((value) => ({ ...binding, [name]: value })));
      }
      return bindings;
    });
}
