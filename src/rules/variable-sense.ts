// Checks a clause's variables. One that only one side gives a value would make the rule fire always, or never.
import { leavesOf, variablesNamedBy } from "./counters.ts";
import { mapKeys } from "./pattern/keys.ts";
import { variablesIn, variablesInValue } from "./pattern/variables.ts";
import { entriesOf, Problem, type KeyPath } from "./problem.ts";
import {
  listOf,
  type ClauseDefinition,
  type Condition,
  type OneOrMany,
  type Pattern,
  type Window,
} from "./rule-file.ts";

function checkBound(pattern: Pattern, variables: readonly string[], side: string, path: KeyPath): void {
  for (const run of pattern.run === undefined ? [undefined] : listOf(pattern.run)) {
    const bound = variablesIn({ ...pattern, run });
    const unbound = variables.find((variable) => !bound.includes(variable));
    if (!unbound) continue;
    const where = Array.isArray(pattern.run) ? `\`${run}\` in ${side}` : side;
    throw new Problem(
      path,
      `\`same\` names \`${unbound}\`, but ${where} gives it no value. Write it as a whole word on both sides.`,
    );
  }
}

/** Only a pattern's own keys give a value, and only some of them. */
function checkPlaces(
  patterns: OneOrMany<Pattern> | undefined,
  variables: readonly string[],
  path: KeyPath,
  within?: string,
): void {
  for (const [pattern, at] of entriesOf(patterns, path)) {
    mapKeys(pattern, ({ takes, binds }, value, name) => {
      if (takes === "patterns")
        return checkPlaces(value as OneOrMany<Pattern>, variables, [...at, name], name);
      const variable = variablesInValue(value, takes).find((word) => variables.includes(word));
      if (variable && (within || !binds)) {
        throw new Problem(
          [...at, name],
          `The variable \`${variable}\` cannot stand in \`${within ?? name}\`.`,
        );
      }
    });
  }
}

function checkCondition(condition: Condition, outer: Window, all: readonly string[], path: KeyPath): void {
  const window = { same: condition.same ?? outer.same };
  const named = variablesNamedBy(window);
  checkPlaces(condition.since, all, [...path, "since"]);
  const list = condition.all ? "all" : condition.any && "any";
  for (const [part, at] of list ? entriesOf(condition[list], [...path, list]) : [])
    checkCondition(part, window, all, at);
  if (list) return;
  checkPlaces(condition, all, path);
  checkBound(condition, named, "this condition", path);
  const words = [condition, ...listOf(condition.since)].flatMap((pattern) => variablesIn(pattern));
  const stray = words.find((word) => all.includes(word) && !named.includes(word));
  if (stray)
    throw new Problem(
      path,
      `\`${stray}\` is a variable of this rule, so this condition's \`same\` must name it too.`,
    );
}

export function checkVariables(clause: ClauseDefinition, path: KeyPath): void {
  const variables = [...new Set(leavesOf(clause).flatMap(variablesNamedBy))];
  if (variables.length === 0) return;
  for (const [pattern, at] of entriesOf(clause.match ?? {}, [...path, "match"]))
    checkBound(pattern, variables, "`match`", at);
  checkPlaces(clause.match, variables, [...path, "match"]);
  checkPlaces(clause.except, variables, [...path, "except"], "except");
  for (const key of ["after", "requires"] as const) {
    for (const [condition, at] of entriesOf(clause[key], [...path, key]))
      checkCondition(condition, {}, variables, at);
  }
  const unnamed =
    clause.limit?.calls !== undefined &&
    variables.find((one) => !variablesNamedBy(clause.limit ?? {}).includes(one));
  if (unnamed)
    throw new Problem(
      [...path, "limit"],
      `\`${unnamed}\` is a variable of this rule, so the limit's \`same\` must name it too.`,
    );
}
