// Words a condition as it stands at one moment: only the parts that decide it, and why a near miss did not count.
import { describeCondition, describePatterns, describeSince } from "../rules/describe.ts";
import { listOf, type Condition, type OneOrMany, type Window } from "../rules/rule-file.ts";
import type { Clause, CompiledCondition, KeyedCounter } from "../rules/rule-set.ts";
import { NO, YES } from "../rules/truth.ts";
import { scopeOf } from "./clock.ts";
import { listsToRead } from "./marks.ts";
import { latestMiss, type Miss } from "./misses.ts";
import { keysAt, readCondition, startOf, type Vantage } from "./tally.ts";

const WHY_MISSED: Record<Miss["why"] | "same line", string> = {
  failed: "failed",
  "line failed": "was part of a line that failed",
  hidden: "does not count: a pipe or `;` hid its status, and its output shows no verdict. Run it on its own",
  unreported: "does not count: the agent reported no status, and its output shows no verdict",
  output: "does not count: its output does not fit",
  "same line": "is in this line, but this would run even if it failed. Join the two by `&&`, with no pipe",
};

function countersIn(compiled: CompiledCondition): KeyedCounter[] {
  return "needs" in compiled ? compiled.of.flatMap(countersIn) : [compiled];
}

/** Leaves out a `since` that nothing has fitted, which would read as if something had. */
export function withoutIdleSince<Written extends Window>(
  written: Written,
  compiled: CompiledCondition,
  vantage: Vantage,
): Written {
  const isIdle =
    written.since && countersIn(compiled).every((counter) => startOf(counter, vantage).hasBegun === NO);
  return isIdle ? { ...written, since: undefined } : written;
}

/** Pairs each written part with its compiled form, and keeps those that decide the whole. */
function decidingParts(
  written: OneOrMany<Condition> | undefined,
  compiled: CompiledCondition,
  vantage: Vantage,
): [Condition, CompiledCondition][] {
  if (!("needs" in compiled)) return [];
  const { reached } = readCondition(compiled, vantage);
  const parts = listOf(written).map((part, at): [Condition, CompiledCondition] => [
    part,
    compiled.of[at] ?? compiled,
  ]);
  return parts.filter(([, part]) => readCondition(part, vantage).reached === reached);
}

/** The conditions without the parts that make no difference: of an `all` that is not met, those that are. */
export function asItStands(
  written: OneOrMany<Condition>,
  compiled: CompiledCondition,
  vantage: Vantage,
): Condition[] {
  return decidingParts(written, compiled, vantage).map(([part, ofPart]) => {
    const kept = withoutIdleSince(part, ofPart, vantage);
    const list = kept.all ? "all" : "any";
    return "needs" in ofPart ? { ...kept, [list]: asItStands(kept[list] ?? [], ofPart, vantage) } : kept;
  });
}

function missOf(counter: KeyedCounter, vantage: Vantage): keyof typeof WHY_MISSED | undefined {
  const { state, step, line, index } = vantage;
  const keys = keysAt(counter, vantage);
  const lists = keys.flatMap((key) => listsToRead(counter, key));
  if (lists.some((list) => line?.hasUncountedBefore(index, counter, list))) return "same line";
  const { perhaps } = startOf(counter, vantage);
  const misses = keys.map((key) => latestMiss(state, scopeOf(counter, step.session), counter, key));
  return misses.find((miss) => miss && miss.at >= perhaps)?.why;
}

function missesIn(
  written: OneOrMany<Condition> | undefined,
  compiled: CompiledCondition,
  vantage: Vantage,
): [Condition, string][] {
  return decidingParts(written, compiled, vantage).flatMap(([part, ofPart]): [Condition, string][] => {
    if ("needs" in ofPart) return missesIn(part.all ?? part.any, ofPart, vantage);
    const miss = missOf(ofPart, vantage);
    return miss ? [[part, WHY_MISSED[miss]]] : [];
  });
}

function hasAll(written: OneOrMany<Condition>): boolean {
  return listOf(written).some((part) => part.all !== undefined || hasAll(part.any ?? []));
}

/** Sentences on why `requires` or `finally` is not met, beyond the plain fact. They quote the rule, never a call. */
export function shortfallNotes(clause: Clause, vantage: Vantage): string[] {
  const written = clause.definition.requires ?? clause.definition.finally;
  const compiled = clause.requires ?? clause.finally;
  if (!written || !compiled || readCondition(compiled, vantage).reached === YES) return [];
  const notes = missesIn(written, compiled, vantage).map(([part, why]) => {
    const name = hasAll(written) ? describePatterns(part) : "such action";
    return `The last ${name} ${why}.`;
  });
  const idle = decidingParts(written, compiled, vantage).find(
    ([part, ofPart]) => withoutIdleSince(part, ofPart, vantage) !== part,
  );
  if (idle?.[0].since)
    notes.push(`The rule asks for it although there has not been ${describeSince(idle[0].since)}.`);
  return [...new Set(notes)];
}

/** What a refusal adds to the rule's own words. Undefined if there is nothing to add. */
export function shortfallOf(clause: Clause, vantage: Vantage): string | undefined {
  const written = clause.definition.requires ?? clause.definition.finally;
  const compiled = clause.requires ?? clause.finally;
  if (!written || !compiled) return undefined;
  // The refusal names the step of the last `since` action in a sentence of its own.
  const parts = asItStands(written, compiled, vantage).map((part) => ({ ...part, since: undefined }));
  const missing = hasAll(written) ? [`Missing: ${describeCondition(parts)}.`] : [];
  return [...missing, ...shortfallNotes(clause, vantage)].join(" ") || undefined;
}
