// The pattern keys that look at the call as a whole: tool, agent, subagent, branch and input.
import { isObject, type Json } from "../../base/json.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import { UNKNOWN_SERVER } from "../../event/tool-use.ts";
import { compileText, isExclusion, type TextMatcher } from "../glob/text.ts";
import {
  listOf,
  namesArguments,
  type OneOrMany,
  type Pattern,
  type TextTest,
  type ValueTest,
} from "../rule-file.ts";
import { and, NO, or, some, truthOf, type Truth } from "../truth.ts";
import { branchAt } from "./branch.ts";
import { namedValuesTest, namesHolding } from "./command-keys.ts";
import { constantTest, perCall, type Matcher, type ValueFinder } from "./matcher.ts";

/** A tool has two names, Claude Code's and the agent's own. Either may fit, and neither may be excluded. */
export function toolMatcher(entries: OneOrMany<TextTest>): Matcher {
  const fits = compileText(entries);
  const isAllowed = compileText(listOf(entries).filter(isExclusion));
  return ({ tool: written, ownTool }) => {
    const tool = written.replace(`mcp__${UNKNOWN_SERVER}__`, `mcp__${ANY_TEXT}__`);
    return constantTest(and(or(fits(tool), fits(ownTool)), and(isAllowed(tool), isAllowed(ownTool))));
  };
}

export function agentMatcher(entries: OneOrMany<TextTest>): Matcher {
  const fits = compileText(entries);
  return () => (_action, step) => fits(step.session.agent);
}

export function subagentMatcher(types: ValueTest): Matcher {
  if (typeof types === "boolean")
    return () => (_action, step) => truthOf((step.subagent !== undefined) === types);
  const fits = compileText(types, { ignoreCase: true });
  return () => (_action, step) =>
    step.subagent === undefined ? NO : fits(step.detail().subagentType ?? ANY_TEXT);
}

export function branchMatcher(entries: OneOrMany<TextTest>): Matcher {
  const fits = compileText(entries);
  return () => (action, step, actions) => {
    const branch = branchAt(action, step, actions) ?? ANY_TEXT;
    return branch === "" ? NO : fits(branch);
  };
}

function anyValueFits(value: Json | undefined, fits: TextMatcher): Truth {
  if (value === undefined || value === null) return NO;
  if (typeof value !== "object") return fits(String(value));
  return some(Object.values(value), (child) => anyValueFits(child, fits));
}

/** The values under a name, which may be dotted. Each item of a list is looked into. */
function valuesAt(value: Json | undefined, name: string): Json[] {
  if (Array.isArray(value)) return value.flatMap((item: Json) => valuesAt(item, name));
  if (!isObject(value)) return [];
  if (Object.hasOwn(value, name)) return [value[name] ?? null];
  const dot = name.indexOf(".");
  const head = name.slice(0, dot);
  return dot > 0 && Object.hasOwn(value, head) ? valuesAt(value[head], name.slice(dot + 1)) : [];
}

function inputTest(input: NonNullable<Pattern["input"]>): (value: Json) => Truth {
  if (!namesArguments(input)) {
    const fits = compileText(input);
    return (value) => anyValueFits(value, fits);
  }
  return namedValuesTest(input, (name, fits) => (value) => anyValueFits(valuesAt(value, name), fits));
}

export function inputMatcher(input: NonNullable<Pattern["input"]>): Matcher {
  const fits = inputTest(input);
  const fitsCall = perCall((step) => fits(step.detail().input));
  return () => (_action, step, actions) => fitsCall(step, actions);
}

function scalarsIn(value: Json | undefined): string[] {
  if (value === undefined || value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(scalarsIn) : [String(value)];
}

export function inputFinders(input: NonNullable<Pattern["input"]>, variable: string): ValueFinder[] {
  if (!namesArguments(input)) return [(_action, step) => scalarsIn(step.detail().input)];
  return namesHolding(input, variable).map(
    (name) => (_action, step) => scalarsIn(valuesAt(step.detail().input, name)),
  );
}
