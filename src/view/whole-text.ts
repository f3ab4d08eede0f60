import type { StepExample } from "../replay/replay.schema.ts";
import { printable } from "../base/printable.ts";
import { count } from "../base/wording.ts";
import { toolPrefix } from "./examples.ts";
import { dim, wrapped } from "./text.ts";

const INDENT = "  ";

/** A call on as many lines as it needs, up to `mostRows`. If it needs more, the rows around `focus` are shown. */
export function wholeText(
  { tool, text, focus = 0 }: Pick<StepExample, "tool" | "text" | "focus">,
  mostRows: number,
): string {
  const rowsOf = (part: string): string[] =>
    (toolPrefix(tool) + part)
      .split(/\r?\n/)
      .flatMap((line) => wrapped(printable(line).trimEnd(), INDENT, INDENT + INDENT, true));
  const rows = rowsOf(text);
  if (rows.length <= mostRows) return rows.join("\n");
  const start = Math.max(
    Math.min(rowsOf(text.slice(0, focus)).length - Math.ceil(mostRows / 2), rows.length - mostRows),
    0,
  );
  const gap = (size: number): string[] => (size > 0 ? [dim(`${INDENT}… ${count(size, "more line")}`)] : []);
  return [...gap(start), ...rows.slice(start, start + mostRows), ...gap(rows.length - start - mostRows)].join(
    "\n",
  );
}
