import type { ReplayResult } from "../../replay/replay.schema.ts";
import { printable } from "../../base/printable.ts";
import { fields, ruleTable, summaryRows } from "../../view/findings.ts";
import { comparisonRows } from "../replay/view.ts";
import { coverage, emptyHistory, type GivenFlags } from "../../view/selection.ts";
import { bold, dim, sections } from "../../view/text.ts";

/** What the terminal says once a page is written: the headline, since the page has the rest. */
export function savedPageView(result: ReplayResult, invocation: GivenFlags, file: string): string {
  const wrote = `Wrote ${bold(printable(file))}`;
  if (result.sessions === 0) return sections(emptyHistory(result, invocation), wrote);
  return sections(
    coverage(result),
    fields([...summaryRows(result), ...comparisonRows(result)]),
    ruleTable(result),
    `${wrote}\n${dim("It holds commands and prompts: read it before you share it.")}`,
  );
}
