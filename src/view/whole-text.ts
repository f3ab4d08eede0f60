import type { Example } from "../replay/replay.schema.ts";
import { printable } from "../base/printable.ts";
import { count } from "../base/wording.ts";
import { toolPrefix } from "./examples.ts";
import { dim, screenWidth } from "./text.ts";

const INDENT = "  ";
const CONTINUED = "    ";

/** Breaks a line to fit, after a space where there is one. Unlike `paragraph`, it keeps every character. */
function broken(line: string): string[] {
  const characters = [...printable(line)];
  const rows: string[] = [];
  for (let start = 0; start < characters.length || rows.length === 0;) {
    const indent = start === 0 ? INDENT : CONTINUED;
    const row = characters.slice(start, start + Math.max(screenWidth() - indent.length, 1));
    const afterSpace = row.lastIndexOf(" ") + 1;
    const length =
      start + row.length < characters.length && afterSpace > row.length / 2 ? afterSpace : row.length;
    rows.push((indent + row.slice(0, length).join("")).trimEnd());
    start += length;
  }
  return rows;
}

/** A call on as many lines as it needs, up to `mostRows`. If some must go, the command at fault stays. */
export function wholeText(
  { tool, text, focus = 0 }: Pick<Example, "tool" | "text" | "focus">,
  mostRows: number,
): string {
  const rowsOf = (part: string): string[] => (toolPrefix(tool) + part).split(/\r?\n/).flatMap(broken);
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
