// Mines the earlier sessions for candidate rules, and replays them all together to check them.
import type { Filter } from "../../event/filter.ts";
import type { History } from "../../event/history.ts";
import { compileDefinitions, withDefaults, type RuleSet } from "../../rules/compile.ts";
import { clausesOf, type RuleDefinition, type RuleFile } from "../../rules/rule-file.ts";
import type { RuleResult } from "../replay.schema.ts";
import { replay } from "../replay.ts";
import type { Candidate, Replayed } from "./candidate.ts";
import { mineCeilings } from "./ceilings.ts";
import { mineClosedSets } from "./closed-sets.ts";
import { mineExceptions, type LabelledCall } from "./exceptions.ts";
import { mineLibrary } from "./library.ts";
import { mineOrder } from "./order.ts";
import { ranked, worthShowing, type Rated } from "./ranking.ts";
import { mineRejections } from "./rejections.ts";
import { coverageOf, isThin, takeSample, type Sample } from "./sample.ts";
import type { MinedProject, SuggestResult, Trial } from "./suggest.schema.ts";

const EXAMPLES = 2;

export interface SuggestSubject {
  readonly history: History;
  /** The rule files in force. */
  readonly files: readonly RuleFile[];
  /** Those files, compiled. */
  readonly rules: RuleSet;
}

/** A rule that the user turned off counts too: they have made up their mind about it. */
function notInForce(candidates: readonly Candidate[], files: readonly RuleFile[]): Candidate[] {
  const definitions = withDefaults(files).flatMap((file) => file.rules);
  const logicOf = (definition: RuleDefinition): string => JSON.stringify(clausesOf(definition));
  const taken = new Set(definitions.flatMap((definition) => [definition.id, logicOf(definition)]));
  const clauses = definitions.flatMap(clausesOf);
  return candidates.filter(({ rule, isCoveredBy }) => {
    if (taken.has(rule.id) || taken.has(logicOf(rule)) || (isCoveredBy && clauses.some(isCoveredBy)))
      return false;
    // Two findings may come to one id. The first is the better.
    taken.add(rule.id);
    return true;
  });
}

function mine(sample: Sample): Candidate[] {
  return [
    ...mineLibrary(),
    ...mineRejections(sample),
    ...mineOrder(sample),
    ...mineClosedSets(sample),
    ...mineCeilings(sample),
  ];
}

function trialOf({ ofSessions, about, refused, sentBack, sessions }: RuleResult, less?: RuleResult): Trial {
  return {
    sessions: ofSessions - (less?.ofSessions ?? 0),
    about: about - (less?.about ?? 0),
    refused: refused - (less?.refused ?? 0),
    sentBack: sentBack - (less?.sentBack ?? 0),
    interrupted: sessions - (less?.sessions ?? 0),
  };
}

function rate(candidate: Candidate, replayed: Replayed, project: string): Rated | undefined {
  const finding = candidate.check(replayed);
  if (!finding) return undefined;
  const { kind, rule, sentence, topic, forUserFile = false } = candidate;
  const { worth, ...told } = finding;
  const { all, later } = replayed;
  const { refused, sentBack, undecided, about, sessions, fates, examples } = all;
  const evidence = { ...told, earlier: trialOf(all, later), later: trialOf(later), fates, examples };
  const counts = { refused, sentBack, undecided, about, sessions };
  return {
    worth,
    topic,
    suggestion: { id: rule.id, kind, project, sentence, rule, forUserFile, ...counts, evidence },
  };
}

/** The counts are `replay`'s own, so they cannot differ from it. */
function checkAll(
  candidates: readonly Candidate[],
  { history, files, rules: inForce }: SuggestSubject,
  filters: { readonly all: Filter; readonly later: Filter },
): Rated[] {
  if (candidates.length === 0) return [];
  const programs = Object.assign({}, ...files.map((file) => file.programs));
  const rules = compileDefinitions(
    candidates.map(({ rule }) => rule),
    programs,
  );
  const byId = (results: readonly RuleResult[]): Map<string, RuleResult> =>
    new Map(results.map((result) => [result.id, result]));
  const onAll = byId(
    replay([{ history, rules, baseline: inForce }], filters.all, { examples: EXAMPLES }).rules,
  );
  const onLater = byId(replay([{ history, rules }], filters.later, { examples: 0 }).rules);
  return candidates.flatMap((candidate) => {
    const [all, later] = [onAll.get(candidate.rule.id), onLater.get(candidate.rule.id)];
    return (all && later && rate(candidate, { all, later }, history.name)) ?? [];
  });
}

function suggestFor(subject: SuggestSubject, filter: Filter): { project: MinedProject; rated: Rated[] } {
  const { history, files, rules: inForce } = subject;
  const labels = history.labels();
  const labelled: LabelledCall[] = [];
  const sample = takeSample(history, filter, (step) => {
    const label = labels.size > 0 ? labels.get(step.seq) : undefined;
    if (label && step.kind === "call") labelled.push({ step, label });
  });
  const thin = isThin(sample);
  // Labels are the user's own word, so exceptions need no length of history.
  const candidates = [...mineExceptions(inForce, labelled), ...(thin ? [] : notInForce(mine(sample), files))];
  const laterKeys = new Set(sample.later.map(({ session }) => session.key));
  const later: Filter = { ...filter, includes: ({ key }) => laterKeys.has(key) };
  const project = {
    ...coverageOf(history, sample),
    stored: history.stored,

    sessions: sample.selected.length,
    earlierSessions: sample.earlier.length,
    laterSessions: sample.later.length,
    thin,
  };
  return { project, rated: checkAll(candidates, subject, { all: filter, later }) };
}

/** Each project is mined on its own, since habits do not carry over. */
export function suggest(
  subjects: readonly SuggestSubject[],
  filter: Filter,
  showsAll: boolean,
): SuggestResult {
  const results = subjects.map((subject) => suggestFor(subject, filter));
  const passed = results.flatMap(({ rated }) => rated);
  const shown = results.flatMap(({ rated }) => (showsAll ? ranked(rated) : worthShowing(rated)));
  return {
    suggestions: shown.map(({ suggestion }) => suggestion),
    more: passed.length - shown.length,
    projects: results.map(({ project }) => project),
  };
}
