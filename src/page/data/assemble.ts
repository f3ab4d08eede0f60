import { report } from "../../replay/replay.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import type { ReportResult } from "../../replay/report.schema.ts";
import { casesOf } from "./cases.ts";
import type { PageData } from "./types.ts";
import { agreedDefinitions, ruleChangesOf } from "./definitions.ts";
import { addTimelines } from "./timelines.ts";

const LIST_LENGTH = 200;
const MOST_ROWS = 500;

function withoutLists(result: ReportResult): ReportResult {
  return {
    ...result,
    rules: result.rules.map((rule) => ({ ...rule, examples: [], undecidedExamples: [] })),
    newlyRefusedExamples: [],
    newlyAllowedExamples: [],
    rejections: { ...result.rejections, examples: [] },
    labels: { ...result.labels, lostRightExamples: [], keptWrongExamples: [] },
    byTool: result.byTool.slice(0, MOST_ROWS),
    bySession: result.bySession.slice(0, MOST_ROWS),
  };
}

/** A report, with the calls behind its figures and the steps around each. */
export function pageData(input: ReplayInput, examples = LIST_LENGTH): PageData {
  const { subjects } = input;
  const result = report(input, { examples });
  const cases = casesOf(result);
  const entries = addTimelines(subjects, cases);
  return {
    result: withoutLists(result),
    definitions: [...agreedDefinitions(subjects.map(({ rules }) => rules))],
    ruleChanges: ruleChangesOf(subjects),
    cases: cases.sort((a, b) => b.time - a.time || b.seq - a.seq),
    entries,
    tools: result.byTool.length,
  };
}
