import * as Schema from "effect/Schema";
import { explainedAction } from "../explain/explanation.ts";
import { InputError } from "../../base/errors.ts";
import { toPosixPath } from "../../base/path.ts";
import { branchOf, findWorktree } from "../../home/git.ts";
import { userHomeOf } from "../../home/home.ts";
import { patternsOf } from "../../home/rule-files.ts";
import { createRedactor } from "../../redact/redactor.ts";
import { compileRules, isEnforced, type RuleSet } from "../../rules/compile.ts";
import { parseTypedSteps } from "../../rules/typed-steps.ts";
import type { Check, CheckedRule, CheckedStep } from "./result.schema.ts";
import { rehearse, type Played, type Stage } from "./rehearsal.ts";
import { rulesHere } from "../rules/here.ts";
import { operation } from "../shared/operation.ts";
import { Text } from "../shared/options.ts";

const CheckOptions = Schema.Struct({
  /** Shell lines, or the other forms of docs/rules.md. */
  steps: Schema.ArrayEnsure(Schema.String),
  /** A rule file to use in place of the project's. */
  rules: Text,
  /** Under `enforce`, the default, a refused step does not count for later ones. */
  mode: Schema.optional(Schema.Literals(["observe", "enforce"])),
});

function checkedRules({ verdict, reasoning = [] }: Played, ruleSet: RuleSet, stage: Stage): CheckedRule[] {
  return ruleSet.rules.flatMap((rule): CheckedRule[] => {
    const { id, why, fix } = rule;
    const { from } = rule.definition;
    const found = reasoning[rule.index];
    if (!found || found.status === "no match") return [];
    const { status, reason, actionIndex, witness } = found;
    const action = verdict?.fired.find((firing) => firing.rule === id)?.action ?? rule.action;
    const enforced = isEnforced(rule, stage.mode);
    return [{ id, status, action, enforced, reason, why, fix, from, actionIndex, earlierStep: witness?.seq }];
  });
}

function checkedStep(text: string, played: Played, ruleSet: RuleSet, stage: Stage): CheckedStep {
  const { step, verdict } = played;
  return {
    text,
    answer: verdict?.answer,
    fired: verdict?.fired.map((firing) => firing.rule) ?? [],
    undecided: verdict?.undecided ?? [],
    actions: step?.kind === "call" ? step.actions.map((action) => explainedAction(action, step)) : [],
    rules: checkedRules(played, ruleSet, stage),
  };
}

/** Judges typed steps as one session in the current folder. It runs nothing and stores nothing. */
export const check = operation(CheckOptions, async (options, workspace): Promise<Check> => {
  const { home, cwd, env } = workspace;
  if (options.steps.length === 0) {
    throw new InputError('Give one or more steps, such as: hindcast check "git push --force".');
  }
  const typed = parseTypedSteps(options.steps);
  const { root, files } = await rulesHere(workspace, options.rules);
  const worktree = findWorktree(cwd);
  const stage: Stage = {
    cwd: toPosixPath(cwd),
    root: toPosixPath(root),
    home: toPosixPath(userHomeOf(env)),
    branch: worktree ? branchOf(worktree) : "",
    usesDisk: true,
    mode: options.mode ?? "enforce",
    patterns: patternsOf(files),
    key: home.keyOrStandIn(false),
  };
  const ruleSet = compileRules(files);
  const redactor = createRedactor(stage);
  const steps = rehearse(ruleSet, typed, stage).map((played, index) =>
    checkedStep(redactor.text(options.steps[index] ?? ""), played, ruleSet, stage),
  );
  const refused = steps.filter((step) => step.fired.length > 0).length;
  const undecided = steps.filter((step) => step.undecided.length > 0).length;
  return { rules: ruleSet.rules.length, refused, undecided, steps };
});
