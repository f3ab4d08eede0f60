// Replays candidates, all in one pass. The counts are `replay`'s own, so they cannot differ from it.
import { onlySessions, type Filter } from "../replay/filter.ts";
import { compileFor } from "../replay/query.ts";
import type { RuleSet } from "../rules/compile.ts";
import type { Subject } from "../replay/loop.ts";
import type { RuleResult } from "../replay/replay.schema.ts";
import { replay } from "../replay/replay.ts";
import type { Candidate, Merit, Replayed } from "./candidate.ts";
import type { Sample, SampledSession } from "./sample.ts";

const EXAMPLES = 2;

/** A candidate that passed its check. */
export interface Checked extends Replayed {
  readonly candidate: Candidate;
  readonly finding: Merit;
}

function replayAll(
  candidates: readonly Candidate[],
  subject: Subject,
  { filter, baseline, examples }: { filter: Filter; baseline?: RuleSet; examples: number },
): Map<string, RuleResult> {
  if (candidates.length === 0) return new Map();
  const definitions = candidates.map(({ rule }) => rule);
  const rules = compileFor(subject, definitions);
  const result = replay({ subjects: [{ ...subject, rules, baseline }], filter }, { examples });
  return new Map(result.rules.map((rule) => [rule.id, rule]));
}

function only(sessions: readonly SampledSession[], filter: Filter): Filter {
  return onlySessions(
    filter,
    sessions.map(({ session }) => session),
  );
}

function checked(candidate: Candidate, all?: RuleResult, later?: RuleResult): Checked[] {
  const finding = all && later && candidate.check({ all, later });
  return finding ? [{ candidate, finding, all, later }] : [];
}

/** Whether the rules in force already refuse every call that the candidate would. */
function addsNothing({ candidate: { kind }, all }: Checked): boolean {
  return (kind === "library" || kind === "rejected") && all.refused > 0 && all.newlyRefused === 0;
}

/** Checks on the sample alone, so that dozens of candidates cost the same on any length of history. */
export function checkOnSample(
  candidates: readonly Candidate[],
  subject: Subject,
  sample: Sample,
  filter: Filter,
): Checked[] {
  const sampled = sample.isWhole ? filter : only(sample.all, filter);
  const all = replayAll(candidates, subject, {
    filter: sampled,
    baseline: subject.rules,
    examples: EXAMPLES,
  });
  const later = replayAll(candidates, subject, { filter: only(sample.later, filter), examples: 0 });
  return candidates
    .flatMap((candidate) => checked(candidate, all.get(candidate.rule.id), later.get(candidate.rule.id)))
    .filter((one) => !addsNothing(one));
}

/** Counts over all the selected sessions, and drops what the older ones speak against. */
export function checkOnWhole(passed: readonly Checked[], subject: Subject, filter: Filter): Checked[] {
  const candidates = passed.map(({ candidate }) => candidate);
  const all = replayAll(candidates, subject, { filter, examples: EXAMPLES });
  return passed.flatMap(({ candidate, later }) => checked(candidate, all.get(candidate.rule.id), later));
}
