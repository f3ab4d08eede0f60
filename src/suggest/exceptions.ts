// Exceptions that clear the refusals labelled wrong, and keep those labelled right.
import type { Action, Command } from "../event/action.ts";
import type { Label } from "../event/history.ts";
import { isKnown } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import { count } from "../base/wording.ts";
import { isRedacted } from "../event/markers.ts";
import type { Rule, RuleSet } from "../rules/compile.ts";
import { describePatterns } from "../rules/describe.ts";
import { adjusted } from "../rules/expand.ts";
import { escapeGlob } from "../rules/glob/tokens.ts";
import type { Pattern, RuleDefinition } from "../rules/rule-file.ts";
import type { Candidate, Merit, Replayed } from "./candidate.ts";
import { namesOf } from "./command-names.ts";
import { matchesOf, onlyMatching } from "./matching.ts";
import { contactsHost, fileGlob, folderGlob, locationOf, targetKeyOf } from "./places.ts";
import { bestOf } from "./usage.ts";

/** Exceptions offered for one rule. A rule that needs more should be rewritten. */
const MAX_EXCEPTIONS = 6;
/** Exceptions are drawn from so many of the latest wrong refusals of a rule. */
const MAX_LABELS = 40;
const PLAIN_ARGUMENT = /^\w[\w.:/@+-]{0,79}$/;
const SHARED_BRANCH = /^(main|master|trunk|develop)?$/;

export interface LabelledCall {
  readonly step: CallStep;
  readonly label: Label;
}

/** The file, and the folders around it that are narrower than the project, the home or the disk. */
function pathPatterns(action: Action, step: CallStep, key: string): Pattern[] {
  const location = locationOf(action.target, step);
  if (!location || location.segments.length === 0) return [];
  const shallowest = { ".": 1, "~": 2, "": 3 }[location.base];
  const depths = [1, 2].map((up) => location.segments.length - up).filter((depth) => depth >= shallowest);
  return [fileGlob(location), ...depths.map((depth) => folderGlob(location, depth))].map((glob) => ({
    [key]: glob,
  }));
}

function commandPatterns(command: Command, step: CallStep): Pattern[] {
  const name = namesOf(command)[0];
  const sources = step.actions.filter((action) => contactsHost(action) && isKnown(action.target));
  const fed =
    command.codeFrom.length > 0
      ? sources.map(({ target }) => ({ codeFrom: { host: escapeGlob(target) } }))
      : [];
  if (name === undefined) return fed;
  const operands = command.args.slice(name.split(" ").length - 1);
  // A pattern fits any longer command too, so it must name every operand of this one.
  const isSpelledOut =
    operands.length > 0 && operands.every((operand) => PLAIN_ARGUMENT.test(operand) && !isRedacted(operand));
  const { branch = "" } = step;
  const isOwnBranch = command.program === "git" && !SHARED_BRANCH.test(branch);
  const namesNoBranch = operands.every((operand) => ["origin", "HEAD", "."].includes(operand));
  if (isOwnBranch && namesNoBranch) return [{ run: name, branch: escapeGlob(branch) }];
  return [
    ...fed,
    ...(isSpelledOut && operands.join(" ") !== "origin" ? [{ run: [name, ...operands].join(" ") }] : []),
  ];
}

/** What could excuse the action, the narrowest first. Never the whole of what a rule is about. */
export function excusesFor(action: Action, step: CallStep): Pattern[] {
  const key = targetKeyOf(action);
  const ofHost = key === "host" && isKnown(action.target) ? [{ host: escapeGlob(action.target) }] : [];
  const ofPath = key && key !== "host" ? pathPatterns(action, step, key) : [];
  const ofCommand = action.command ? commandPatterns(action.command, step) : [];
  const ofTool = step.tool.startsWith("mcp__") ? [{ tool: escapeGlob(step.tool) }] : [];
  return [...ofHost, ...ofPath, ...ofCommand, ...ofTool];
}

function matching(rule: RuleDefinition, except: readonly Pattern[]): RuleSet {
  return onlyMatching([adjusted(rule, { id: rule.id, except })]);
}

function matchedAction(rules: RuleSet, step: CallStep): Action | undefined {
  return step.actions[matchesOf(rules, step).fired[0]?.actionIndex ?? -1];
}

/** Adds the exception that clears the most, until none is left that keeps every right refusal. */
function exceptionsFor(
  rule: RuleDefinition,
  wrong: readonly CallStep[],
  right: readonly CallStep[],
): Pattern[] {
  let chosen: Pattern[] = [];
  while (chosen.length < MAX_EXCEPTIONS) {
    const current = matching(rule, chosen);
    const open = wrong.flatMap((step) => {
      const action = matchedAction(current, step);
      return action ? [{ step, action }] : [];
    });
    const excuses = new Map(
      open
        .flatMap(({ action, step }) => excusesFor(action, step))
        .map((excuse) => [JSON.stringify(excuse), excuse]),
    );
    const trials = [...excuses.values()].flatMap((excuse) => {
      const rules = matching(rule, [...chosen, excuse]);
      const cleared = open.filter(({ step, action }) => matchedAction(rules, step) !== action).length;
      return cleared > 0 && right.every((step) => matchedAction(rules, step)) ? [{ excuse, cleared }] : [];
    });
    const best = bestOf(trials, ({ cleared }) => cleared);
    if (!best) break;
    chosen = [...chosen, best.excuse];
  }
  return chosen;
}

function check(wrong: number, cleared: number, right: number, { all }: Replayed): Merit | undefined {
  if (cleared === 0) return undefined;
  const which = cleared === wrong ? count(wrong, "refusal") : `${cleared} of ${count(wrong, "refusal")}`;
  const kept = right > 0 ? `, and keeps the ${right} that you labelled right` : "";
  return {
    worth: all.labels.wrong === 0 ? 1 : 0.8,
    summary: `It clears ${which} that you labelled wrong${kept}.`,
  };
}

function candidateFor({ definition, scope }: Rule, labelled: readonly LabelledCall[]): Candidate | undefined {
  const { id } = definition;
  const plain = matching(definition, []);
  const judged = (judgement: Label["judgement"]): CallStep[] =>
    labelled
      .filter(
        ({ label, step }) =>
          label.judgement === judgement && label.rules.includes(id) && matchedAction(plain, step),
      )
      .map(({ step }) => step);
  const [wrong, right] = [judged("wrong"), judged("right")];
  const except = exceptionsFor(definition, wrong.slice(-MAX_LABELS), right);
  if (except.length === 0) return undefined;
  const excepted = matching(definition, except);
  const cleared = wrong.filter((step) => !matchedAction(excepted, step)).length;
  return {
    kind: "exception",
    topic: id,
    rule: adjusted(definition, { id, except }),
    except,
    forUserFile: scope === "user",
    sentence: `Let ${id} pass ${describePatterns(except)}.`,
    check: (replayed) => check(wrong.length, cleared, right.length, replayed),
  };
}

export function mineExceptions(inForce: RuleSet, labelled: readonly LabelledCall[]): Candidate[] {
  const faulted = new Set(labelled.flatMap(({ label }) => (label.judgement === "wrong" ? label.rules : [])));
  const isEditable = ({ id, scope }: Rule): boolean =>
    scope !== "built-in" && scope !== "limit" && !id.includes(":");
  return inForce.rules
    .filter((rule) => faulted.has(rule.id) && isEditable(rule))
    .flatMap((rule) => candidateFor(rule, labelled) ?? []);
}
