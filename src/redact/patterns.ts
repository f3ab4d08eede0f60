import type * as Re2 from "re2js";
import { InputError, messageOf } from "../base/errors.ts";
import { compileRegex } from "../base/linear-regex.ts";
import type { Span } from "./span.ts";

function compile(source: string): Re2.RE2JS {
  try {
    return compileRegex(source);
  } catch (error) {
    throw new InputError(`The redaction pattern ${JSON.stringify(source)} is invalid: ${messageOf(error)}.`);
  }
}

/** Finds the user's own patterns, which never backtrack. A group named `secret` narrows a match. */
export function createPatternFinder(sources: readonly string[]): (text: string) => Span[] {
  const patterns = sources.map(compile);
  return (text) => {
    const spans: Span[] = [];
    for (const pattern of patterns) {
      const group = pattern.namedGroups()["secret"] ?? 0;
      for (const matcher = pattern.matcher(text); matcher.find();) {
        const [start, end] = [matcher.start(group), matcher.end(group)];
        if (end > start) spans.push({ start, end, kind: "custom" });
      }
    }
    return spans;
  };
}
