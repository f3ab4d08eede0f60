import type { ReportResult } from "../../analysis/report.schema.ts";
import { printable } from "../../event/printable.ts";
import { fields, ruleTable, summaryRows } from "../findings.ts";
import { comparisonRows } from "../replay.ts";
import { coverage, emptyHistory, type Invocation } from "../selection.ts";
import { bold, dim, sections } from "../text.ts";

/** What the terminal says once a page is written: the headline, since the page has the rest. */
export function savedPageView(result: ReportResult, invocation: Invocation, file: string): string {
  const wrote = `Wrote ${bold(printable(file))}`;
  if (result.sessions === 0) return sections(emptyHistory(result, invocation), wrote);
  return sections(
    coverage(result),
    fields([...summaryRows(result), ...comparisonRows(result)]),
    ruleTable(result),
    `${wrote}\n${dim("It holds commands and prompts: read it before you share it.")}`,
  );
}
