import { InputError } from "../../base/errors.ts";
import { patternsOf } from "../../home/rule-files.ts";
import { compileDefinitions, type RuleSet } from "../../rules/compile.ts";
import { mergeRules } from "../../rules/merge.ts";
import { listOf, type Example, type Descriptions, type RuleDefinition } from "../../rules/rule-file.ts";
import { parseTypedSteps } from "../../rules/typed-steps.ts";
import { rehearse, type Stage } from "../check/rehearsal.ts";
import { rulesHere } from "./here.ts";
import { chosenRules, RuleSelection } from "./list.ts";
import type { FailedExample, RuleTests } from "./result.schema.ts";
import { operation } from "../shared/operation.ts";

/** Examples run in this made-up place, so that they give the same result on every machine. */
const EXAMPLE_STAGE = {
  cwd: "/home/dev/app",
  root: "/home/dev/app",
  home: "/home/dev",
  branch: "topic",
  usesDisk: false,
  mode: "enforce",
} as const;

/** Why the example fails, if it does. */
function faultOf(rules: RuleSet, example: Example, shouldFire: boolean, stage: Stage): string | undefined {
  try {
    const last = rehearse(rules, parseTypedSteps(listOf(example)), stage).findLast(
      (played) => played.verdict,
    );
    const [reasoning] = last?.reasoning ?? [];
    if (!reasoning) return "It has no call and no `end` to judge.";
    return (reasoning.status === "fired") === shouldFire ? undefined : reasoning.reason;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function failuresOf(
  rule: RuleDefinition,
  descriptions: Descriptions | undefined,
  stage: Stage,
): FailedExample[] {
  // The rule is compiled alone and under another id, so that neither its mode nor another rule has a say.
  const rules = compileDefinitions([{ ...rule, id: "example", mode: "enforce" }], descriptions);
  return (["refuses", "allows"] as const).flatMap((expected) =>
    (rule.examples?.[expected] ?? []).flatMap((example) => {
      const reason = faultOf(rules, example, expected === "refuses", stage);
      return reason === undefined ? [] : { rule: rule.id, expected, steps: listOf(example), reason };
    }),
  );
}

function exampleCount({ examples }: RuleDefinition): number {
  return (examples?.refuses?.length ?? 0) + (examples?.allows?.length ?? 0);
}

/** Runs every example of the chosen rules. */
export const testRules = operation(RuleSelection, async (options, workspace): Promise<RuleTests> => {
  const here = await rulesHere(workspace, options.rules);
  const rules = chosenRules(here, options).map(({ rule }) => rule);
  const readers = new Map(mergeRules(here.files).map((one) => [one.definition.id, one.readers.at(-1)]));
  const stage = {
    ...EXAMPLE_STAGE,
    patterns: patternsOf(here.files),
    key: workspace.home.keyOrStandIn(false),
  };
  const failures = rules.flatMap((rule) => failuresOf(rule, readers.get(rule.id), stage));
  const untested = rules.filter((rule) => exampleCount(rule) === 0).map((rule) => rule.id);
  const examples = rules.reduce((total, rule) => total + exampleCount(rule), 0);
  return {
    ok: failures.length === 0,
    rules: rules.length - untested.length,
    examples,
    failures,
    untested,
  };
});
