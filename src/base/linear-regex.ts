import { createRequire } from "node:module";
import type * as Re2 from "re2js";

/** People's own regular expressions run in linear time, on an engine that loads on first use. */
export function compileRegex(source: string): Re2.RE2JS {
  const { RE2JS } = createRequire(import.meta.url)("re2js") as typeof Re2;
  return RE2JS.compile(source);
}
