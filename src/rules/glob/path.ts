import { isKnown } from "../../event/partial-text.ts";
import { lazily } from "../../base/lazily.ts";
import { ignoresCase } from "../../base/path.ts";
import { PricedMemo } from "../effort.ts";
import { listOf, type OneOrMany } from "../rule-file.ts";
import { and, MAYBE, NO, not, truthOf, YES, type Truth } from "../truth.ts";
import { mayFit, tokensOfPartial } from "./automaton.ts";
import { isShellGlob } from "./partial-path.ts";
import type { Folders } from "./path-glob.ts";
import { PathIndex } from "./path-index.ts";
import { isExclusion } from "./text.ts";

export type PathMatcher = (path: string, folders: Folders, isRecursive: boolean) => Truth;

/** Keeps each path's answer, since agents come back to the same few files again and again. */
function remembering(fits: PathMatcher): PathMatcher {
  const memo = new PricedMemo<Truth>();
  let last: Folders = { root: undefined, home: undefined };
  return (path, folders, isRecursive) => {
    if (isRecursive) return fits(path, folders, isRecursive);
    if (last.root !== folders.root || last.home !== folders.home) {
      last = { root: folders.root, home: folders.home };
      memo.clear();
    }
    return memo.recall(path, () => fits(path, folders, isRecursive));
  };
}

/**
 * Fits a path that any glob fits and no `!glob` does. What excuses an action (an `except`, or else an
 * exclusion) must cover all that the path stands for. On macOS and Windows, letter case does not count.
 */
export function compilePaths(entries: OneOrMany<string>, excuses: boolean): PathMatcher {
  const exact = lazily(() => compileExactly(entries, excuses));
  const lowered = lazily(() =>
    compileExactly(
      listOf(entries).map((glob) => glob.toLowerCase()),
      excuses,
    ),
  );
  let last: Folders = { root: undefined, home: undefined };
  let lastLowered: Folders | undefined;
  return (path, folders, isRecursive) => {
    if (last.root !== folders.root || last.home !== folders.home) {
      last = { root: folders.root, home: folders.home };
      lastLowered = ignoresCase(last)
        ? { root: last.root?.toLowerCase(), home: last.home?.toLowerCase() }
        : undefined;
    }
    return lastLowered
      ? lowered()(path.toLowerCase(), lastLowered, isRecursive)
      : exact()(path, folders, isRecursive);
  };
}

function compileExactly(entries: OneOrMany<string>, excuses: boolean): PathMatcher {
  const included = listOf(entries).filter((entry) => !isExclusion(entry));
  const excluded = listOf(entries).filter(isExclusion);
  const includes = new PathIndex(included.length > 0 ? included : ["*"]);
  const excludes = lazily(() => new PathIndex(excluded.map((entry) => entry.slice(1))));
  const fits: PathMatcher = (path, folders, isRecursive) => {
    const accusing = isRecursive ? "beneath" : "part";
    const truth = includes.fit(path, folders, excuses ? "whole" : accusing);
    if (truth === NO || excluded.length === 0) return truth;
    return and(truth, not(excludes().fit(path, folders, excuses ? accusing : "whole")));
  };
  return includes.fitsAll && excluded.length === 0 ? fits : remembering(fits);
}

/** A slash beside an unknown part is left out: `ANY_DEPTH` may stand for no folder. */
function knownRuns(text: string): string[] {
  return text.split(/\/?[\u0001-\u0004]/);
}

function mayBeEqual(one: string, other: string): boolean {
  const [last, otherLast] = [one.slice(-1), other.slice(-1)];
  if (last !== otherLast && isKnown(last + otherLast)) return false;
  if (isKnown(one) && !knownRuns(other).every((run) => one.includes(run))) return false;
  return mayFit(isKnown(one) ? [...one] : tokensOfPartial(one), other);
}

/** Whether two targets, either of which may be partly unknown, name the same thing. */
export function sameTarget(one: string, other: string): Truth {
  if (isKnown(one) && isKnown(other)) return truthOf(one === other);
  const [partial, rest] = isKnown(one) ? [other, one] : [one, other];
  if (!mayBeEqual(rest, partial)) return NO;
  return isShellGlob(partial) && (isKnown(rest) || rest === partial) ? YES : MAYBE;
}
