import { entryOf } from "../../base/collections.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import type { PromptStep } from "../../event/step.ts";
import { CLIP_MARKERS } from "../../event/markers.ts";
import { compileText } from "../glob/text.ts";
import { listOf, type OneOrMany, type Pattern } from "../rule-file.ts";
import { and, NO, not, some, YES, type Truth } from "../truth.ts";
import { toolMatcher } from "./call-keys.ts";
import { runFamilyMatcher } from "./command-keys.ts";
import { mapKeys } from "./keys.ts";
import { allMatchers, anyMatcher, lazyMatcher, type MatchContext, type Matcher } from "./matcher.ts";
import { byNamedArguments, indexRuns } from "./run-words.ts";
import { withScriptSpellings } from "./scripts.ts";
import { effectMatcher, EFFECTS_OF_KEY, type TargetKey } from "./target-keys.ts";

function keysMatcher(pattern: Pattern, context: MatchContext): Matcher {
  return allMatchers(mapKeys(pattern, (key, value) => lazyMatcher(() => key.matcher(value, context))));
}

/** `args`, also within `except`, skips the arguments that `run` names, and each entry of `run` has its own number. */
function patternMatcher(pattern: Pattern, context: MatchContext): Matcher {
  if (pattern.run === undefined) return keysMatcher(pattern, context);
  const groups = [...byNamedArguments(pattern.run, context.table)];
  return anyMatcher(
    groups.map(([namedArguments, run]) => keysMatcher({ ...pattern, run }, { ...context, namedArguments })),
  );
}

type Build = (pattern: Pattern, context: MatchContext) => Matcher;

/** Reads only those entries of `run` that may name an action's program, since the library lists hundreds. */
function perProgram(pattern: Pattern, context: MatchContext, build: Build): Matcher {
  if (pattern.run === undefined) return build(pattern, context);
  const runsFor = indexRuns(pattern.run, context.table);
  const built = new Map<readonly string[], Matcher>();
  const matcherOf = (run: readonly string[]): Matcher =>
    anyMatcher(withScriptSpellings({ ...pattern, run }, context.table).map((one) => build(one, context)));
  return (kind) => {
    const run = runsFor(kind.program);
    return run.length === 0 ? undefined : entryOf(built, run, () => matcherOf(run))(kind);
  };
}

function compileEach(patterns: OneOrMany<Pattern>, context: MatchContext, build: Build): Matcher {
  return lazyMatcher(() => anyMatcher(listOf(patterns).map((one) => perProgram(one, context, build))));
}

/** Fits an action that any of the patterns fits. */
export function compilePatterns(patterns: OneOrMany<Pattern>, context: MatchContext): Matcher {
  return compileEach(patterns, context, patternMatcher);
}

function targetKeysOf(pattern: Pattern): TargetKey[] {
  const keys = Object.keys(EFFECTS_OF_KEY) as TargetKey[];
  return keys.filter((key) => pattern[key] !== undefined && pattern[key] !== false);
}

/** Whether the pattern tells apart the actions of one command, by naming a path, a host or content. */
export function namesTarget(pattern: Pattern): boolean {
  return targetKeysOf(pattern).length > 0;
}

function familyMatcher(pattern: Pattern, context: MatchContext): Matcher {
  const parts = targetKeysOf(pattern).map((key) => effectMatcher(EFFECTS_OF_KEY[key]));
  if (pattern.tool !== undefined) parts.push(toolMatcher(pattern.tool));
  if (pattern.run !== undefined) parts.push(runFamilyMatcher(pattern.run, context));
  const source = pattern.codeFrom ?? pattern.pipedFrom;
  return parts.length === 0 && source ? compileFamily(source, context) : allMatchers(parts);
}

/** What the patterns are about: pushes for `git push --force`, reads of any file for `reads: .env`. */
export function compileFamily(patterns: OneOrMany<Pattern>, context: MatchContext): Matcher {
  return compileEach(patterns, context, familyMatcher);
}

export type PromptTest = (step: PromptStep) => Truth;

function promptTest({ prompt, agent, except }: Pattern): PromptTest {
  const fitsText = compileText(prompt ?? "*", { ignoreCase: true });
  const fitsAgent = compileText(agent ?? "*");
  const isExcused = compilePromptPatterns(except ?? []);
  return (step) => {
    const fits = prompt === "*" ? YES : fitsText(step.text()?.replace(CLIP_MARKERS, ANY_TEXT) ?? ANY_TEXT);
    return and(and(fits, fitsAgent(step.session.agent)), not(isExcused?.(step) ?? NO));
  };
}

/** Undefined if none of the patterns is about a prompt. */
export function compilePromptPatterns(patterns: OneOrMany<Pattern>): PromptTest | undefined {
  const tests = listOf(patterns).flatMap((one) => (one.prompt === undefined ? [] : promptTest(one)));
  return tests.length === 0 ? undefined : (step) => some(tests, (test) => test(step));
}

/** Whether a secret in a call's output could change how the patterns fit it. */
export function mentionsSecret(patterns: OneOrMany<Pattern> | undefined): boolean {
  return listOf(patterns).some((pattern) => pattern.secret !== undefined || mentionsSecret(pattern.except));
}
