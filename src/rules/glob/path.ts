import { ANY_CHARACTER, ANY_NAME, isKnown } from "../../event/partial-text.ts";
import { spend } from "../effort.ts";
import { listOf, type OneOrMany } from "../rule-file.ts";
import { and, MAYBE, NO, not, or, some, truthOf, YES, type Truth } from "../truth.ts";
import { knownTextTest, mayFit, tokensOfPartial } from "./automaton.ts";
import {
  fitKnownPath,
  fitPartialPath,
  isFileName,
  isShellGlob,
  parsePathGlob,
  type Folders,
  type PathGlob,
  type Reach,
} from "./path-glob.ts";
import { isExclusion } from "./text.ts";
import { expandBraces, literalOf, tokensOf } from "./tokens.ts";

/** Several globs, of which any may fit. File names, the commonest kind, are looked up in a set. */
class PathGlobs {
  readonly #globs: readonly string[];
  readonly #fitsAll: boolean;
  readonly #names = new Set<string>();
  readonly #nameTests: ((name: string) => boolean)[] = [];
  readonly #anchored: PathGlob[] = [];
  #all: PathGlob[] | undefined;

  constructor(written: readonly string[]) {
    this.#globs = written.flatMap(expandBraces);
    this.#fitsAll = this.#globs.some((glob) => glob === "*" || glob === "**" || glob === "/**");
    for (const glob of this.#globs) {
      if (!isFileName(glob)) {
        this.#anchored.push(parsePathGlob(glob));
        continue;
      }
      const tokens = tokensOf(glob, "text");
      const name = literalOf(tokens);
      if (name === undefined) this.#nameTests.push(knownTextTest(tokens));
      else this.#names.add(name);
    }
  }

  fit(path: string, folders: Folders, reach: Reach): Truth {
    if (this.#fitsAll) return YES;
    spend(this.#globs.length);
    if (!isKnown(path)) return this.#fitPartial(path, folders, reach);
    if (this.#anchored.length < this.#globs.length) {
      const name = path.slice(path.lastIndexOf("/") + 1);
      if (this.#names.has(name)) return YES;
      for (const fits of this.#nameTests) if (fits(name)) return YES;
    }
    let truth: Truth = NO;
    for (const glob of this.#anchored) {
      truth = or(truth, fitKnownPath(glob, path, folders, reach));
      if (truth === YES) break;
    }
    return truth;
  }

  #fitPartial(path: string, folders: Folders, reach: Reach): Truth {
    this.#all ??= this.#globs.map(parsePathGlob);
    const truth = some(this.#all, (glob) => fitPartialPath(glob, path, folders, reach));
    return truth === MAYBE && reach !== "whole" && this.#coversName(path) ? YES : truth;
  }

  /** `.env*` is aimed at `.env`. A glob that starts with a wildcard is aimed at no name. */
  #coversName(path: string): boolean {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (!isShellGlob(name) || name.startsWith(ANY_NAME) || name.startsWith(ANY_CHARACTER)) return false;
    return [...this.#names].some((literal) => mayFit([...literal], name));
  }
}

export type PathMatcher = (path: string, folders: Folders, isRecursive: boolean) => Truth;

/**
 * Fits a path that any glob fits and no `!glob` does. What excuses an action (an `except`, or else an
 * exclusion) must cover all that the path stands for.
 */
export function compilePaths(entries: OneOrMany<string>, excuses: boolean): PathMatcher {
  const included = listOf(entries).filter((entry) => !isExclusion(entry));
  const excluded = listOf(entries).filter(isExclusion);
  const includes = new PathGlobs(included.length > 0 ? included : ["*"]);
  const excludes = new PathGlobs(excluded.map((entry) => entry.slice(1)));
  return (path, folders, isRecursive) => {
    const accusing = isRecursive ? "beneath" : "part";
    const truth = includes.fit(path, folders, excuses ? "whole" : accusing);
    if (truth === NO || excluded.length === 0) return truth;
    return and(truth, not(excludes.fit(path, folders, excuses ? accusing : "whole")));
  };
}

/** Whether two targets, either of which may be partly unknown, name the same thing. */
export function sameTarget(one: string, other: string): Truth {
  if (isKnown(one) && isKnown(other)) return truthOf(one === other);
  const [partial, rest] = isKnown(one) ? [other, one] : [one, other];
  const overlaps = isKnown(rest) ? mayFit([...rest], partial) : mayFit(tokensOfPartial(rest), partial);
  if (!overlaps) return NO;
  return isShellGlob(partial) && (isKnown(rest) || rest === partial) ? YES : MAYBE;
}
