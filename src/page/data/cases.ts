import { minuteOf } from "../../base/calendar.ts";
import type { History } from "../../event/history.ts";
import { exampleOf, isConversation } from "../../replay/examples.ts";
import type { Change, StepExample, Incident, ReplayResult, RuleResult } from "../../replay/replay.schema.ts";
import type { NotableStep } from "../../replay/session-fold.ts";
import type { Case, CaseKind, CaseRule } from "./types.ts";

function caseOf(kind: CaseKind, example: StepExample, findings: CaseRule[]): Case {
  return { ...example, kind, minute: minuteOf(example.time), findings };
}

/** With the rules that fire on the step; or for a step that is let go, those that fired before. */
export function notableCase(kind: CaseKind, { subject, step, verdict, baselineVerdict }: NotableStep): Case {
  const isLetGo = kind === "newly-allowed" || kind === "no-longer-sent-back";
  const { fired } = (isLetGo && baselineVerdict) || verdict;
  const rules = kind === "undecided" ? verdict.undecided : fired.map(({ rule }) => rule);
  const example = exampleOf(subject.history, step, kind === "undecided" ? undefined : fired[0]?.actionIndex);
  return caseOf(
    kind,
    example,
    rules.map((rule) => ({ rule })),
  );
}

/** Adds what the log knows of each case: its label, and where its witnesses were. */
export function completeFromLog(history: History, cases: readonly Case[]): void {
  const labels = history.labels();
  for (const found of cases) {
    Object.assign(found, { label: found.label ?? labels.get(found.seq)?.judgement });
    for (const finding of found.findings) {
      const event = finding.witness && history.event(finding.witness.seq);
      if (event)
        finding.witnessPlace = { minute: minuteOf(event.time), agent: event.agent, session: event.session };
    }
  }
}

function ruleLists({ id: rule, examples, undecidedExamples }: RuleResult): Case[][] {
  const incident = ({ witness, retries, ...example }: Incident): Case =>
    caseOf("incident", example, [{ rule, witness, retries }]);
  return [examples.map(incident), undecidedExamples.map((call) => caseOf("undecided", call, [{ rule }]))];
}

function changeList(kind: CaseKind, changes: readonly Change[]): Case[] {
  return changes.map(({ rules, ...example }) => {
    const findings = rules.map((rule) => ({ rule }));
    return caseOf(kind, example, findings);
  });
}

function listsOf(result: ReplayResult): Case[][] {
  return [
    changeList("newly-refused", result.newlyRefusedExamples),
    changeList("newly-allowed", result.newlyAllowedExamples),
    changeList("lost-right", result.labels.lostRightExamples),
    changeList("kept-wrong", result.labels.keptWrongExamples),
    result.rejections.examples.map((call) => ({
      ...caseOf("rejected", call, []),
      isConversation: isConversation(call.tool),
    })),
    ...result.rules.flatMap(ruleLists),
  ];
}

/** The first of each list, then the second of each, so that a noisy rule never crowds out a quiet one. */
function inTurns<Item>(lists: readonly (readonly Item[])[]): Item[] {
  return lists
    .flatMap((list) => list.map((item, rank) => ({ item, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** The calls to list, those that most deserve a place first. */
export function casesOf(result: ReplayResult, moreLists: readonly Case[][], most: number): Case[] {
  const cases = new Map<string, Case>();
  for (const found of inTurns([...listsOf(result), ...moreLists])) {
    const key = JSON.stringify([found.kind, found.project, found.session, found.seq, found.time]);
    const known = cases.get(key);
    if (known) known.findings.push(...found.findings);
    else if (cases.size < most) cases.set(key, found);
  }
  return [...cases.values()];
}
