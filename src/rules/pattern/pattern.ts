import { ANY_TEXT } from "../../event/partial-text.ts";
import type { PromptStep } from "../../event/step.ts";
import { CLIP_MARKERS } from "../../event/markers.ts";
import { compileText } from "../glob/text.ts";
import { lazily } from "../../base/lazily.ts";
import { alternativesOf, listOf, type OneOrMany, type Pattern } from "../rule-file.ts";
import { and, NO, not, some, truthOf, YES, type Truth } from "../truth.ts";
import { agentMatcher, branchMatcher, inputMatcher, toolMatcher } from "./call-keys.ts";
import {
  argsMatcher,
  envMatcher,
  familyOf,
  namedArgumentsOf,
  optionsMatcher,
  readRun,
  runMatcher,
  viaMatcher,
} from "./command-keys.ts";
import { ownReadMatcher, secretsOf, sourceMatcher } from "./flow.ts";
import {
  allMatchers,
  anyMatcher,
  constantTest,
  negated,
  type MatchContext,
  type Matcher,
} from "./matcher.ts";
import {
  contentMatcher,
  cwdMatcher,
  effectMatcher,
  EFFECTS_OF_KEY,
  existsMatcher,
  flagMatcher,
  HOST_KEYS,
  hostMatcher,
  PATH_KEYS,
  pathMatcher,
  readOnlyMatcher,
} from "./target-keys.ts";

/** Built when a kind of action first gets as far as this key. */
function keyMatcher<Value>(value: Value | undefined, build: (value: Value) => Matcher): Matcher[] {
  if (value === undefined) return [];
  const matcher = lazily(() => build(value));
  return [(kind) => matcher()(kind)];
}

function secretMatcher(wanted: boolean, context: MatchContext): Matcher {
  if (context.outputHasSecret) return () => constantTest(truthOf(wanted));
  return () => (action, step, actions) => truthOf(secretsOf(action, step, actions).length > 0 === wanted);
}

/** `args`, also within `except`, looks past the arguments that `run` names. So they are built together. */
function commandMatcher({ run, args, except }: Pattern, context: MatchContext): Matcher {
  function rest(namedArguments: number): Matcher[] {
    const excusing = { ...context, excuses: !context.excuses, namedArguments };
    return [
      ...keyMatcher(args, (tests) => argsMatcher(tests, namedArguments)),
      ...keyMatcher(except, (patterns) => negated(compilePatterns(patterns, excusing))),
    ];
  }
  if (run === undefined) return allMatchers(rest(context.namedArguments ?? 0));
  const runs = listOf(run).map((line) => readRun(line, context.table));
  const counts = [...new Set(runs.map(namedArgumentsOf))];
  return anyMatcher(
    counts.map((count) => {
      const alike = runs.filter((words) => namedArgumentsOf(words) === count);
      return allMatchers([anyMatcher(alike.map((words) => runMatcher(words, context))), ...rest(count)]);
    }),
  );
}

function pipeMatcher(sources: OneOrMany<Pattern>, context: MatchContext): Matcher {
  const files = listOf(sources).filter((source) => source.reads !== undefined);
  const piped = sourceMatcher("inputFrom", compilePatterns(sources, context));
  return files.length === 0 ? piped : anyMatcher([piped, ownReadMatcher(compilePatterns(files, context))]);
}

/** The keys are in order of cost: a command, and above all a call's detail, are decoded on demand. */
function patternMatcher(pattern: Pattern, context: MatchContext): Matcher {
  if (pattern.prompt !== undefined) return () => undefined;
  const ofSources = { ...context, namedArguments: 0 };
  return allMatchers([
    ...keyMatcher(pattern.tool, toolMatcher),
    ...keyMatcher(pattern.shown, (wanted) => flagMatcher("shown", wanted)),
    ...keyMatcher(pattern.recursive, (wanted) => flagMatcher("recursive", wanted)),
    ...PATH_KEYS.flatMap((key) => keyMatcher(pattern[key], (globs) => pathMatcher(key, globs, context))),
    ...HOST_KEYS.flatMap((key) => keyMatcher(pattern[key], (hosts) => hostMatcher(key, hosts))),
    ...keyMatcher(pattern.agent, agentMatcher),
    ...keyMatcher(pattern.secret, (wanted) => secretMatcher(wanted, context)),
    ...keyMatcher(pattern.run ?? pattern.args ?? pattern.except, () => commandMatcher(pattern, context)),
    ...keyMatcher(pattern.readOnly, readOnlyMatcher),
    ...keyMatcher(pattern.options, (options) =>
      anyMatcher(alternativesOf(options).map((tests) => optionsMatcher(tests, context))),
    ),
    ...keyMatcher(pattern.env, (env) => anyMatcher(alternativesOf(env).map(envMatcher))),
    ...keyMatcher(pattern.via, viaMatcher),
    ...keyMatcher(pattern.cwd, (globs) => cwdMatcher(globs, context)),
    ...keyMatcher(pattern.branch, branchMatcher),
    ...keyMatcher(pattern.pipedFrom, (from) => pipeMatcher(from, ofSources)),
    ...keyMatcher(pattern.codeFrom, (from) => sourceMatcher("codeFrom", compilePatterns(from, ofSources))),
    ...keyMatcher(pattern.content, contentMatcher),
    ...keyMatcher(pattern.input, inputMatcher),
    ...keyMatcher(pattern.exists, existsMatcher),
  ]);
}

/** Fits an action that any of the patterns fits. */
export function compilePatterns(patterns: OneOrMany<Pattern>, context: MatchContext): Matcher {
  const matcher = lazily(() => anyMatcher(listOf(patterns).map((one) => patternMatcher(one, context))));
  return (kind) => matcher()(kind);
}

const TARGET_KEYS = [...PATH_KEYS, ...HOST_KEYS, "content"] as const;

function targetKeysOf(pattern: Pattern): (typeof TARGET_KEYS)[number][] {
  return TARGET_KEYS.filter((key) => pattern[key] !== undefined && pattern[key] !== false);
}

/** The pattern tells apart the actions of one command. */
export function namesTarget(pattern: Pattern): boolean {
  return targetKeysOf(pattern).length > 0;
}

function familyMatcher(pattern: Pattern, context: MatchContext): Matcher {
  const { table } = context;
  const parts = [
    ...keyMatcher(pattern.tool, toolMatcher),
    ...targetKeysOf(pattern).map((key) => effectMatcher(EFFECTS_OF_KEY[key])),
    ...keyMatcher(pattern.run, (run) =>
      anyMatcher(listOf(run).map((line) => runMatcher(familyOf(readRun(line, table), table), context))),
    ),
  ];
  const source = pattern.codeFrom ?? pattern.pipedFrom;
  return parts.length === 0 && source ? compileFamily(source, context) : allMatchers(parts);
}

/** What the patterns are about: pushes for `git push --force`, reads of any file for `reads: .env`. */
export function compileFamily(patterns: OneOrMany<Pattern>, context: MatchContext): Matcher {
  const matcher = lazily(() => anyMatcher(listOf(patterns).map((one) => familyMatcher(one, context))));
  return (kind) => matcher()(kind);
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
