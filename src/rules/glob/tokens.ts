// Globs are matched here, not by a regular expression, because a rule file from a cloned repository must
// not be able to make matching backtrack, and because the text to match may itself be partly unknown.
import { InputError } from "../../base/errors.ts";

/** Any run of characters within one file name. */
export const NAME = 1;
/** Any run of characters. */
export const ANYTHING = 2;
/** A slash, or nothing. It stands before an `ANYTHING`, which is left out with it. */
export const OPTIONAL_SLASH = 3;

/** One character. `?` is the negation of no ranges. */
interface CharacterSet {
  readonly negated: boolean;
  readonly ranges: readonly (readonly [string, string])[];
  readonly takesSlash: boolean;
}

/** A string is one literal character. */
export type Token = string | CharacterSet | typeof NAME | typeof ANYTHING | typeof OPTIONAL_SLASH;

const MAX_ALTERNATIVES = 256;

/** Spells text so that, as a glob, it fits only itself. */
export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]{}]|^!/g, "\\$&");
}

/** The places of the first closed pair of braces that holds a comma, and of its commas. */
function firstChoice(glob: string): number[] | undefined {
  const open: number[][] = [];
  for (let at = 0; at < glob.length; at++) {
    if (glob[at] === "\\") at++;
    else if (glob[at] === "{") open.push([at]);
    else if (glob[at] === ",") open.at(-1)?.push(at);
    else if (glob[at] === "}") {
      const marks = open.pop() ?? [];
      if (marks.length > 1) return [...marks, at];
    }
  }
  return undefined;
}

/** `a.{js,ts}` as `a.js` and `a.ts`. */
export function expandBraces(glob: string): string[] {
  if (!glob.includes("{")) return [glob];
  const expanded: string[] = [];
  function expand(text: string): void {
    const marks = text.includes("{") ? firstChoice(text) : undefined;
    if (!marks && expanded.push(text) > MAX_ALTERNATIVES) {
      throw new InputError(`The braces of this glob give more than ${MAX_ALTERNATIVES} alternatives.`);
    }
    if (!marks) return;
    const before = text.slice(0, marks[0]);
    const after = text.slice((marks.at(-1) ?? 0) + 1);
    for (let at = 1; at < marks.length; at++)
      expand(before + text.slice((marks[at - 1] ?? 0) + 1, marks[at]) + after);
  }
  expand(glob);
  return expanded;
}

function characterSet(body: string, takesSlash: boolean): CharacterSet {
  const negated = /^[!^]./.test(body);
  const ranges = [...body.slice(negated ? 1 : 0).matchAll(/(.)(?:-(.))?/gsu)].map(
    ([, first = "", last = first]) => [first, last] as const,
  );
  return { negated, ranges, takesSlash };
}

const PIECE = /\\(.)|(\*+)|(\?)|\[([^[\]]+)\]|./gsu;

/** Whether a glob differs from the text that it fits. An escape counts as a wildcard here. */
export function hasWildcards(glob: string): boolean {
  return /[*?[\\]/.test(glob);
}

/** The tokens of a glob without braces. In a file name, no wildcard stands for a slash. */
export function tokensOf(glob: string, of: "text" | "name"): Token[] {
  if (!hasWildcards(glob)) return [...glob];
  const takesSlash = of === "text";
  return [...glob.matchAll(PIECE)].map(([piece, escaped, stars, question, set]): Token => {
    if (stars) return takesSlash ? ANYTHING : NAME;
    if (question) return { negated: true, ranges: [], takesSlash };
    return set ? characterSet(set, takesSlash) : (escaped ?? piece);
  });
}

/** The one text that these tokens fit, if they hold no wildcard. */
export function literalOf(tokens: readonly Token[]): string | undefined {
  return tokens.every((token) => typeof token === "string") ? tokens.join("") : undefined;
}

/** The runs of literal text between the wildcards. */
export function literalRuns(tokens: readonly Token[]): string[] {
  const runs = [""];
  for (const token of tokens) runs.push(typeof token === "string" ? `${runs.pop()}${token}` : "");
  return runs;
}
