import { compileRegex } from "../../base/linear-regex.ts";
import { ANY_TEXT, isKnown } from "../../event/partial-text.ts";
import { spend } from "../effort.ts";
import { lazily } from "../../base/lazily.ts";
import { listOf, type OneOrMany, type TextTest } from "../rule-file.ts";
import { and, MAYBE, NO, not, some, truthOf, YES, type Truth } from "../truth.ts";
import { isSimple, knownTextTest, mayFit, mustFit } from "./automaton.ts";
import { ANYTHING, expandBraces, hasWildcards, tokensOf, type Token } from "./tokens.ts";

export type TextMatcher = (text: string) => Truth;

/** A glob that starts and ends with a star may fit in any unknown stretch, so long text needs no states. */
function isOpenEnded(tokens: readonly Token[]): boolean {
  return tokens[0] === ANYTHING && tokens.at(-1) === ANYTHING && isSimple(tokens);
}

function globMatcher(glob: string): TextMatcher {
  if (glob === "*") return () => YES;
  const tokens = tokensOf(glob, "text");
  const fits = knownTextTest(tokens);
  const isSearch = isOpenEnded(tokens);
  return (text) => {
    spend(1 + (text.length >> 4));
    if (isKnown(text)) return truthOf(fits(text));
    if (isSearch && text.includes(ANY_TEXT)) return fits(text) ? YES : MAYBE;
    if (!mayFit(tokens, text)) return NO;
    return mustFit(tokens, text) ? YES : MAYBE;
  };
}

function regexMatcher(source: string): TextMatcher {
  let regex: ReturnType<typeof compileRegex> | undefined;
  return (text) => {
    regex ??= compileRegex(source);
    spend(regex.programSize() * (1 + text.length / 4));
    if (isKnown(text)) return truthOf(regex.test(text));
    const search = regex.matcher(text);
    return search.find() && isKnown(search.group() ?? "") ? YES : MAYBE;
  };
}

function anyOf(matchers: readonly TextMatcher[]): TextMatcher {
  if (matchers.length === 1 && matchers[0]) return matchers[0];
  return (text) => some(matchers, (matcher) => matcher(text));
}

/** One glob, in which a leading `!` is only a character. */
export function compileGlob(glob: string): TextMatcher {
  const globs = expandBraces(glob);
  const fits = lazily(() => anyOf(globs.map(globMatcher)));
  if (hasWildcards(glob)) return fits();
  const literals = new Set(globs);
  return (text) => {
    if (literals.has(text)) return YES;
    return isKnown(text) ? NO : fits()(text);
  };
}

export function isExclusion(entry: TextTest): entry is string {
  return typeof entry === "string" && entry.length > 1 && entry.startsWith("!");
}

/** Fits text that any entry fits and no `!glob` does. A list of exclusions alone fits all the rest. */
export function compileText(entries: OneOrMany<TextTest>, { ignoreCase = false } = {}): TextMatcher {
  function matcherOf(entry: TextTest): TextMatcher {
    if (typeof entry === "object") return regexMatcher(entry.regex);
    if (!ignoreCase) return compileGlob(String(entry));
    const fits = compileGlob(String(entry).toLowerCase());
    return (text) => fits(text.toLowerCase());
  }
  const included = listOf(entries).filter((entry) => !isExclusion(entry));
  const excluded = listOf(entries).filter(isExclusion);
  const includes = anyOf((included.length > 0 ? included : ["*"]).map(matcherOf));
  if (excluded.length === 0) return includes;
  const excludes = anyOf(excluded.map((entry) => matcherOf(entry.slice(1))));
  return (text) => {
    const truth = includes(text);
    return truth === NO ? NO : and(truth, not(excludes(text)));
  };
}
