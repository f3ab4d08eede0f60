import Table from "cli-table3";
import { bold } from "./text.ts";

export interface Column {
  readonly title: string;
  readonly align?: "left" | "right";
}

const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid";
const NO_BORDERS = Object.fromEntries(BORDERS.split(" ").map((name) => [name, ""]));

/** A table without borders, so that it reads in a pipe too. Pass recorded text through `oneLine` first. */
export function table(columns: readonly Column[], rows: readonly (readonly string[])[]): string {
  const layout = new Table({
    head: columns.map((column) => bold(column.title)),
    colAligns: columns.map((column) => column.align ?? "left"),
    chars: { ...NO_BORDERS, middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0, compact: true },
  });
  for (const row of rows) layout.push([...row]);
  return layout.toString().replace(/ +$/gm, "");
}
