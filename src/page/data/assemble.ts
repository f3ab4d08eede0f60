import { report } from "../../replay/replay.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import type { ReportResult } from "../../replay/report.schema.ts";
import type { Subject } from "../../replay/loop.ts";
import { describeRule } from "../../rules/describe.ts";
import { casesOf, completeFromLog } from "./cases.ts";
import { Refusals } from "./refusals.ts";
import type { PageData } from "./types.ts";
import { agreedDefinitions, ruleChangesOf } from "./definitions.ts";
import { addTimelines } from "./timelines.ts";

const LIST_LENGTH = 200;
const MOST_CASES = 3000;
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

function sentencesOf(subjects: readonly Subject[], ids: ReadonlyMap<string, unknown>): PageData["sentences"] {
  const rules = new Map(subjects.flatMap(({ rules }) => rules.rules).map((rule) => [rule.id, rule]));
  return [...rules].flatMap(([id, { definition }]) => (ids.has(id) ? [[id, describeRule(definition)]] : []));
}

/** A report, with the calls behind its figures and the steps around each. Whoever names `examples` gets that many. */
export function pageData(input: ReplayInput, examples?: number): PageData {
  const { subjects } = input;
  const listLength = examples ?? LIST_LENGTH;
  const refusals = new Refusals(listLength);
  const result = report(input, { examples: listLength, onNotable: (notable) => refusals.add(notable) });
  const listed = casesOf(result, refusals.turnEndLists(), examples === undefined ? MOST_CASES : Infinity);
  refusals.addRetries(listed);
  const cases = [...listed, ...(listLength > 0 ? refusals.forDaysWithout(listed) : [])];
  const entries = addTimelines(subjects, cases);
  for (const { history } of subjects) {
    completeFromLog(
      history,
      cases.filter((found) => found.project === history.name),
    );
  }
  const definitions = agreedDefinitions(subjects.map(({ rules }) => rules));
  return {
    result: withoutLists(result),
    definitions: [...definitions],
    sentences: sentencesOf(subjects, definitions),
    ruleChanges: ruleChangesOf(subjects),
    cases: cases.sort((a, b) => b.time - a.time || b.seq - a.seq),
    entries,
    tools: result.byTool.length,
  };
}
